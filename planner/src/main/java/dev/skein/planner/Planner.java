package dev.skein.planner;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Field;
import dev.skein.planner.bind.Binder;
import dev.skein.planner.bind.BoundQuery;
import dev.skein.planner.dialect.Dialect;
import dev.skein.planner.dialect.DuckDbDialect;
import dev.skein.planner.explain.LogicalPlanPrinter;
import dev.skein.planner.lower.Lowering;
import dev.skein.planner.optimize.Optimizer;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Macro;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.ScriptParser;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.TableDefinition;
import dev.skein.planner.syntax.View;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/// The way into the planner. Thread-safe, and cheap to make.
public final class Planner {
    private static final Dialect DIALECT = new DuckDbDialect();

    private final Catalog catalog;
    private final Runner runner;
    private final Parameters parameters;

    public Planner(Catalog catalog, Runner runner) {
        this(catalog, runner, Parameters.none());
    }

    /// A planner with parameters is for one statement and one thread.
    public Planner(Catalog catalog, Runner runner, Parameters parameters) {
        this.parameters = parameters;
        this.catalog = catalog;
        this.runner = runner;
    }

    /// The statements of a script, which are separated by semicolons. There are none if it holds only comments.
    public static List<Statement> parse(String script) {
        return withinStack(() -> ScriptParser.parse(script));
    }

    /// Without `optimize`, only the rewrites that a plan needs in order to run are made.
    public PlannedQuery plan(Query query, boolean optimize) {
        return plan(() -> binder().bind(query), optimize);
    }

    /// The rows that the statement adds to a table of these columns.
    public PlannedQuery plan(Statement.Insert insert, List<Field> columns, TableDefinition table, boolean optimize) {
        return plan(() -> binder().bind(insert, columns, table), optimize);
    }

    public PlannedQuery plan(Statement.CreateTableAs create, boolean optimize) {
        return plan(() -> binder().bind(create), optimize);
    }

    /// Fails unless the definition's defaults and constraints make sense.
    public List<Field> columns(TableDefinition definition) {
        return withinStack(() -> binder().columns(definition));
    }

    private PlannedQuery plan(Supplier<BoundQuery> binding, boolean optimize) {
        return withinStack(() -> lower(binding.get(), runner, optimize));
    }

    public static PlannedQuery lower(BoundQuery bound, Runner runner, boolean optimize) {
        RelNode plan = Optimizer.optimize(bound.plan(), runner, optimize);
        return new PlannedQuery(
                Lowering.lower(plan, bound.names()),
                cluster -> withinStack(() -> Lowering.lower(plan, bound.names(), cluster)),
                () -> withinStack(() -> LogicalPlanPrinter.print(plan)));
    }

    /// The value of an expression that reads no column.
    public Expr.Literal constant(Expression expression) {
        return withinStack(() -> binder().constant(expression));
    }

    /// Fails if the macro uses a name that does not exist.
    public void check(Macro macro) {
        binder().check(macro);
    }

    /// The columns of a query's result, for DESCRIBE.
    public List<Field> describe(Query query) {
        return withinStack(() -> binder().bind(query).fields());
    }

    public List<Field> describe(View view) {
        return withinStack(() -> binder().bind(view).fields());
    }

    /// Fails unless the view could be queried once it is stored, in place of any view of its name.
    public void check(View view) {
        withinStack(() -> binder().bind(view));
    }

    /// Binds the statement without planning it.
    public void check(Statement.Insert insert, List<Field> columns, TableDefinition table) {
        withinStack(() -> binder().bind(insert, columns, table));
    }

    private Binder binder() {
        return new Binder(catalog, runner, DIALECT, parameters);
    }

    /// The stated limits suit the launcher's stack of 4 MB, but an embedding application's thread may have less.
    private static <T> T withinStack(Supplier<T> work) {
        try {
            return work.get();
        } catch (StackOverflowError _) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply to be planned");
        }
    }
}
