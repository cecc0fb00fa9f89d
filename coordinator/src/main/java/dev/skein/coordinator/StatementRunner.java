package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.OperatorProfile;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.type.Field;
import dev.skein.planner.Parameters;
import dev.skein.planner.PlannedQuery;
import dev.skein.planner.Planner;
import dev.skein.planner.explain.TaskGraphPrinter;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Macro;
import dev.skein.planner.syntax.ParameterNames;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.View;
import dev.skein.worker.Execution;
import dev.skein.worker.WorkerReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/// Carries out one statement.
final class StatementRunner {
    private static final int MAX_VIEWS = 10_000;
    private static final String PLAN_COLUMN = "plan";
    private static final String NAME_COLUMN = "name";

    private final Coordinator coordinator;
    private final Query query;
    private final Session session;
    private final Settings settings;
    private final SessionCatalog catalog;
    private final Planner planner;

    StatementRunner(Coordinator coordinator, Query query, Parameters parameters) {
        this.coordinator = coordinator;
        this.query = query;
        this.session = query.session();
        this.settings = session.settings();
        this.catalog = new SessionCatalog(coordinator, session, query.cancellation());
        this.planner = new Planner(catalog, new SessionRunner(coordinator.localWorker(), this::rows), parameters);
        query.read(catalog);
    }

    Rows run(Statement statement) {
        return switch (statement) {
            case Statement.Select select -> select(select);
            case Statement.Explain explain -> explain(explain);
            case Statement.Execute execute -> execute(execute);
            case Statement.ShowTables _ -> Rows.ofLines(NAME_COLUMN, List.copyOf(catalog.names()));
            case Statement.Change change -> session.tables().change(query.cancellation(), () -> change(change));
        };
    }

    static boolean returnsRows(Statement statement) {
        return switch (statement) {
            case Statement.Select _, Statement.Explain _, Statement.Execute _, Statement.ShowTables _ -> true;
            case Statement.Change _ -> false;
        };
    }

    static boolean takesParameters(Statement statement) {
        return returnsRows(statement)
                || statement instanceof Statement.Insert
                || statement instanceof Statement.CreateTableAs;
    }

    /// The columns that [#run] would give. Any query in the statement is bound, which shows its faults and parameters.
    static List<Field> columns(Statement statement, Planner planner, SessionCatalog catalog) {
        return switch (statement) {
            case Statement.Select select -> planner.describe(select.query());
            case Statement.Explain explain -> {
                planner.describe(explain.query());
                yield Rows.textColumns(List.of(PLAN_COLUMN));
            }
            case Statement.ShowTables _ -> Rows.textColumns(List.of(NAME_COLUMN));
            case Statement.CreateTableAs create -> {
                planner.describe(create.query());
                yield List.of();
            }
            case Statement.Insert insert
            when catalog.sessionTable(insert.table()) instanceof SessionTables.Entry table -> {
                planner.check(insert, table.rows().spec().columns(), table.definition());
                yield List.of();
            }
            case Statement.Change _, Statement.Execute _ -> List.of();
        };
    }

    private Rows select(Statement.Select select) {
        return rows(query.planning(() -> planner.plan(select.query(), settings.optimizer())));
    }

    Rows rows(PlannedQuery planned) {
        return Rows.of(planned.graph().columns(), start(planned, false).execution(), query);
    }

    private Dispatcher.Started start(PlannedQuery planned, boolean profile) {
        return coordinator
                .dispatcher()
                .start(query, planned, settings.execution(profile), settings.forceDistribution());
    }

    private Rows explain(Statement.Explain explain) {
        PlannedQuery planned = query.planning(() -> planner.plan(explain.query(), settings.optimizer()));
        TaskGraph graph;
        Map<Integer, OperatorProfile> profile = Map.of();
        List<WorkerReport> reports = List.of();
        long before = System.nanoTime();
        if (explain.analyze()) {
            Dispatcher.Started started = start(planned, true);
            graph = started.graph();
            try (Execution execution = started.execution()) {
                Rows.skip(execution::next);
                profile = execution.profile();
                reports = execution.reports();
                query.addShuffled(reports);
            }
        } else {
            graph = coordinator
                    .dispatcher()
                    .choose(planned, settings.forceDistribution())
                    .graph();
        }
        long executionNanos = System.nanoTime() - before;
        List<String> lines = new ArrayList<>();
        addSection(lines, "Logical plan", planned.logicalPlan());
        addSection(lines, "Task graph", TaskGraphPrinter.print(graph, profile));
        if (!reports.isEmpty()) {
            addSection(lines, "Exchanges", ClusterReport.exchanges(graph, reports));
            addSection(lines, "Workers", ClusterReport.workers(graph, reports));
        }
        if (explain.kernels()) {
            addSection(lines, "Kernels", coordinator.localWorker().describeKernels(graph));
        }
        if (explain.analyze()) {
            double planningMillis = query.info().planning().toNanos() / 1e6;
            addSection(
                    lines,
                    "Time",
                    String.format(
                            Locale.ROOT, "planning %.1f ms, execution %.1f ms", planningMillis, executionNanos / 1e6));
        }
        return Rows.ofLines(PLAN_COLUMN, lines);
    }

    private static void addSection(List<String> lines, String title, String text) {
        if (!text.isEmpty()) {
            lines.add(title);
        }
        text.lines().forEach(line -> lines.add("  " + line));
    }

    private Rows execute(Statement.Execute execute) {
        Statement statement = session.prepared().get(execute.name());
        List<String> names = ParameterNames.of(statement);
        Map<String, Expr.Literal> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Expression argument : execute.arguments()) {
            if (argument instanceof Expression.Named named) {
                given.put(named.name(), planner.constant(named.value()));
            } else {
                given.put(String.valueOf(given.size() + 1), planner.constant(argument));
            }
        }
        if (execute.arguments().size() != names.size() || !given.keySet().containsAll(names)) {
            throw new SkeinException(
                    ErrorCode.INVALID_INPUT, "The prepared statement takes values for exactly the parameters " + names);
        }
        Parameters values = Parameters.of(names, names.stream().map(given::get).toList());
        return new StatementRunner(coordinator, query, values).run(statement);
    }

    private Rows change(Statement.Change change) {
        if (coordinator.options().queryOnly()) {
            throw new SkeinException(ErrorCode.NOT_ALLOWED, "With --query-only, only queries are allowed");
        }
        TableStatements tables = new TableStatements(coordinator.memoryTables(), query, catalog, planner, this::rows);
        return switch (change) {
            case Statement.CreateTable create -> tables.create(create);
            case Statement.CreateTableAs create -> tables.create(create);
            case Statement.Insert insert -> tables.insert(insert);
            case Statement.DropTable drop -> tables.drop(drop);
            case Statement.CreateView create -> done(() -> createView(create));
            case Statement.DropView drop -> done(() -> dropView(drop));
            case Statement.CreateMacro create -> done(() -> createMacro(create));
            case Statement.DropMacro drop -> {
                boolean table = drop.table()
                        || (session.macros(false).find(drop.name()) == null
                                && session.macros(true).find(drop.name()) != null);
                yield done(() -> session.macros(table).remove(drop.name(), drop.ifExists()));
            }
            case Statement.Prepare prepare -> done(() -> session.prepared().put(prepare.name(), prepare.statement()));
            case Statement.Deallocate drop -> done(() -> session.prepared().remove(drop.name(), true));
            case Statement.Set set -> done(() -> session.set(set.name(), set.value()));
        };
    }

    private static Rows done(Runnable change) {
        change.run();
        return Rows.NONE;
    }

    private void createView(Statement.CreateView create) {
        View view = create.view();
        Map<String, View> views = session.views();
        if (!catalog.mayCreate("view", view.name(), create.creation())) {
            return;
        }
        if (!views.containsKey(view.name()) && views.size() >= MAX_VIEWS) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "A session may have at most 10,000 views");
        }
        planner.check(view);
        views.put(view.name(), view);
    }

    private void createMacro(Statement.CreateMacro create) {
        Macro macro = create.macro();
        Definitions<Macro> macros = session.macros(macro.givesTable());
        if (macros.find(macro.name()) == null || create.creation().orReplace()) {
            planner.check(macro);
            macros.put(macro.name(), macro);
        } else if (!create.creation().ifNotExists()) {
            throw binder("A macro named \"" + macro.name() + "\" already exists. Use CREATE OR REPLACE MACRO");
        }
    }

    private void dropView(Statement.DropView drop) {
        if (session.views().remove(drop.name()) == null && !drop.ifExists()) {
            throw binder("There is no view named \"" + drop.name() + "\"");
        }
    }

    private static SkeinException binder(String message) {
        return new SkeinException(ErrorCode.BINDER, message);
    }
}
