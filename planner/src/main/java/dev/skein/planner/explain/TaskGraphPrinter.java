package dev.skein.planner.explain;

import dev.skein.core.plan.ExchangeContract;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.OperatorProfile;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Prints a task graph: each stage with its contract and its operators, a join's probe side before its build side.
public final class TaskGraphPrinter {
    private final TaskGraph graph;
    private final Map<Integer, OperatorProfile> profile;
    private final Map<Integer, List<String>> namesById = new HashMap<>();
    private final StringBuilder text = new StringBuilder();

    private TaskGraphPrinter(TaskGraph graph, Map<Integer, OperatorProfile> profile) {
        this.graph = graph;
        this.profile = profile;
    }

    /// `profile` gives what each operator did, by its id. It is empty for a plan that has not run.
    public static String print(TaskGraph graph, Map<Integer, OperatorProfile> profile) {
        TaskGraphPrinter printer = new TaskGraphPrinter(graph, profile);
        graph.stages().forEach(printer::stage);
        return printer.text.toString();
    }

    private void stage(TaskGraph.Stage stage) {
        ExchangeContract contract = stage.output();
        ExpressionPrinter columns = printer(stage.root());
        text.append("Stage ")
                .append(stage.id())
                .append(placement(stage))
                .append(": ")
                .append(contract.distribution());
        text.append(contract.types().stream().map(Type::toString).collect(Collectors.joining(", ", " (", ")")));
        text.append(contract.keys().isEmpty() ? "" : " by " + columns.columns(contract.keys()));
        text.append(contract.ordering().isEmpty() ? "" : ", ordered by " + order(columns, contract.ordering()));
        text.append(contract.deterministic() ? ", deterministic\n" : ", not deterministic\n");
        operator(stage.root(), "  ");
    }

    private String placement(TaskGraph.Stage stage) {
        if (!graph.spansWorkers()) {
            return "";
        }
        return stage.placement() == TaskGraph.Placement.ONE_WORKER ? " on one worker" : " on every worker";
    }

    private void operator(PlanNode node, String indent) {
        text.append(indent).append('#').append(node.id()).append(' ').append(describe(node));
        OperatorProfile measured = profile.get(node.id());
        if (measured != null) {
            text.append(String.format(
                    Locale.ROOT,
                    "  [rows=%,d time=%.1f ms memory=%,d KB]",
                    measured.rows(),
                    measured.nanos() / 1e6,
                    Math.ceilDiv(measured.peakBytes(), 1024)));
        }
        text.append('\n');
        if (node instanceof PlanNode.Scan scan) {
            scanDetails(scan, indent + "    ");
        }
        node.inputs().forEach(input -> operator(input, indent + "  "));
    }

    private void scanDetails(PlanNode.Scan scan, String indent) {
        ExpressionPrinter table = new ExpressionPrinter(tableColumns(scan));
        if (!scan.filters().isEmpty()) {
            text.append(indent)
                    .append("where ")
                    .append(table.conjunction(scan.filters()))
                    .append('\n');
        }
        String edges = graph.filterEdges().stream()
                .filter(edge -> edge.scan() == scan.id())
                .map(edge -> table.names().get(edge.column()) + " from #" + edge.join())
                .collect(Collectors.joining(", "));
        if (!edges.isEmpty()) {
            text.append(indent).append("join filters: ").append(edges).append('\n');
        }
    }

    private String describe(PlanNode node) {
        return switch (node) {
            case PlanNode.Scan scan -> "Scan " + scan.table().name() + " (" + String.join(", ", names(scan)) + ")";
            case PlanNode.Values values -> "Values (" + values.rows().size() + " rows)";
            case PlanNode.Range range -> "Range of " + range.count() + " from " + range.start() + " by " + range.step();
            case PlanNode.Receive receive -> "Receive from stage " + receive.stage();
            case PlanNode.Unnest unnest -> "Unnest " + printer(unnest.input()).columns(unnest.columns());
            case PlanNode.Filter filter -> "Filter " + printer(filter.input()).print(filter.condition());
            case PlanNode.Project project ->
                "Project " + printer(project.input()).list(project.expressions());
            case PlanNode.HashJoin join -> join(join);
            case PlanNode.Aggregate aggregate ->
                ColumnNames.aggregate(names(aggregate), aggregate.keys().size());
            case PlanNode.PartialAggregate partial -> "Partial" + describe(partial.aggregate());
            case PlanNode.FinalAggregate merge -> "FinalAggregate from stage " + merge.stage();
            case PlanNode.Sort sort ->
                (sort.limit() == PlanNode.NO_LIMIT ? "Sort" : "TopN " + sort.limit()) + " by "
                        + order(printer(sort.input()), sort.keys());
            case PlanNode.Limit limit ->
                "Limit " + (limit.limit() == PlanNode.NO_LIMIT ? "all" : String.valueOf(limit.limit()))
                        + (limit.offset() == 0 ? "" : " offset " + limit.offset());
            case PlanNode.Window window -> new WindowPrinter(window.spec(), printer(window.input())).describe();
            case PlanNode.UnionAll _ -> "UnionAll";
            case PlanNode.WorkingTable working -> "WorkingTable " + working.table();
            case PlanNode.Recursion recursion ->
                "Recursion " + recursion.table() + (recursion.distinct() ? " distinct" : "")
                        + (recursion.enough() == PlanNode.NO_LIMIT ? "" : " until " + recursion.enough() + " rows");
        };
    }

    private String join(PlanNode.HashJoin join) {
        int probeWidth = names(join.probe()).size();
        ExpressionPrinter pair = new ExpressionPrinter(ColumnNames.pair(names(join.probe()), names(join.build())));
        String keys = join.keys().stream()
                .map(key -> pair.names().get(key.probeColumn())
                        + (key.nullsMatch() ? " IS NOT DISTINCT FROM " : " = ")
                        + pair.names().get(probeWidth + key.buildColumn()))
                .collect(Collectors.joining(" AND "));
        return "HashJoin " + join.kind() + (keys.isEmpty() ? "" : " on " + keys)
                + (join.residual().isEmpty() ? "" : " where " + pair.conjunction(join.residual()));
    }

    private static String order(ExpressionPrinter columns, List<PlanNode.SortKey> keys) {
        return keys.stream()
                .map(key -> columns.sortKey(key.column(), key.descending(), key.nullsFirst()))
                .collect(Collectors.joining(", "));
    }

    private ExpressionPrinter printer(PlanNode node) {
        return new ExpressionPrinter(names(node));
    }

    private List<String> names(PlanNode node) {
        List<String> names = namesById.get(node.id());
        if (names == null) {
            names = deriveNames(node);
            namesById.put(node.id(), names);
        }
        return names;
    }

    private List<String> deriveNames(PlanNode node) {
        return switch (node) {
            case PlanNode.Scan scan ->
                scan.columns().stream().map(tableColumns(scan)::get).toList();
            case PlanNode.Values values ->
                IntStream.range(0, values.types().size())
                        .mapToObj(column -> "col" + column)
                        .toList();
            case PlanNode.Range _ -> List.of("range");
            case PlanNode.WorkingTable working ->
                IntStream.range(0, working.types().size())
                        .mapToObj(column -> "col" + column)
                        .toList();
            case PlanNode.Recursion recursion -> names(recursion.anchor());
            case PlanNode.Receive receive ->
                names(graph.stages().get(receive.stage()).root());
            case PlanNode.Project(int _, PlanNode input, List<Expr> expressions) ->
                expressions.stream().map(printer(input)::name).toList();
            case PlanNode.HashJoin join -> ColumnNames.output(join.kind(), names(join.probe()), names(join.build()));
            case PlanNode.Aggregate aggregate -> {
                ExpressionPrinter input = printer(aggregate.input());
                List<String> names = new ArrayList<>();
                aggregate.keys().forEach(key -> names.add(input.names().get(key)));
                for (PlanNode.AggregateCall call : aggregate.calls()) {
                    names.add(input.aggregate(call.function(), call.arguments(), call.distinct(), call.filter()));
                }
                yield names;
            }
            case PlanNode.PartialAggregate partial ->
                IntStream.range(0, partial.types().size())
                        .mapToObj(column -> column < partial.aggregate().keys().size()
                                ? names(partial.aggregate()).get(column)
                                : "state")
                        .toList();
            case PlanNode.Window window -> new WindowPrinter(window.spec(), printer(window.input())).names();
            case PlanNode.FinalAggregate merge ->
                deriveNames(graph.partialOf(merge).aggregate());
            case PlanNode.Unnest unnest -> names(unnest.input());
            case PlanNode.Filter _, PlanNode.Sort _, PlanNode.Limit _, PlanNode.UnionAll _ ->
                names(node.inputs().getFirst());
        };
    }

    private static List<String> tableColumns(PlanNode.Scan scan) {
        return scan.table().columns().stream().map(Field::name).toList();
    }
}
