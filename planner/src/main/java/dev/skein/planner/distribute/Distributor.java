package dev.skein.planner.distribute;

import static java.util.Objects.requireNonNull;

import dev.skein.core.plan.ExchangeContract;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.plan.TaskGraph.Stage;
import dev.skein.planner.lower.Contracts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/// Works up from the scans, whose shards lie on all workers, and moves rows only where an operator needs them together.
public final class Distributor {
    /// One worker sorts so few rows sooner than several can agree on their ranges.
    private static final double ONE_WORKER_SORT_ROWS = 100_000;

    private record Shared(Stage stage, Placed rows) {}

    private final Cluster cluster;
    private final ToDoubleFunction<PlanNode> estimatedRows;
    private final Exchanges exchanges;
    private final DistributeJoins joins;
    private final DistributeAggregates aggregates;
    private final Map<Integer, Shared> shared = new HashMap<>();

    /// Whether the nodes that are being placed are in the step of a recursion.
    private boolean repeated;

    private Distributor(TaskGraph graph, ToDoubleFunction<PlanNode> estimatedRows, Cluster cluster) {
        this.cluster = cluster;
        this.estimatedRows = estimatedRows;
        this.exchanges = new Exchanges(1
                + graph.stages().stream()
                        .mapToInt(stage -> greatestId(stage.root()))
                        .max()
                        .orElse(0));
        this.joins = new DistributeJoins(exchanges, graph.filterEdges(), estimatedRows, cluster);
        this.aggregates = new DistributeAggregates(exchanges, estimatedRows, cluster);
    }

    /// `estimatedRows` answers for any node of `graph`.
    public static TaskGraph distribute(TaskGraph graph, ToDoubleFunction<PlanNode> estimatedRows, Cluster cluster) {
        Distributor distributor = new Distributor(graph, estimatedRows, cluster);
        for (Stage stage : graph.stages()) {
            distributor.exchanges.setDeterministic(stage.output().deterministic());
            Placed rows = distributor.place(stage.root());
            Stage cut = distributor.exchanges.stage(rows, stage.output().distribution(), List.of());
            distributor.shared.put(stage.id(), new Shared(cut, rows));
        }
        TaskGraph distributed =
                new TaskGraph(graph.columns(), distributor.exchanges.stages(), distributor.joins.edges());
        Contracts.check(distributed);
        return distributed;
    }

    private static int greatestId(PlanNode node) {
        return node.inputs().stream().mapToInt(Distributor::greatestId).reduce(node.id(), Math::max);
    }

    private Placed place(PlanNode node) {
        if (repeated && workingTables(node).isEmpty()) {
            return beforeLoop(node);
        }
        return switch (node) {
            case PlanNode.Scan _, PlanNode.Values _, PlanNode.Range _ -> Placed.anywhere(node);
            case PlanNode.Receive receive -> {
                Shared source = requireNonNull(shared.get(receive.stage()));
                yield source.rows.under(new PlanNode.Receive(receive.id(), source.stage.id(), receive.types()));
            }
            case PlanNode.Filter filter -> {
                Placed input = place(filter.input());
                yield input.under(new PlanNode.Filter(filter.id(), input.node(), filter.condition()));
            }
            case PlanNode.Unnest unnest -> {
                Placed input = place(unnest.input());
                yield input.under(
                        new PlanNode.Unnest(unnest.id(), input.node(), unnest.columns()),
                        column -> unnest.columns().contains(column) ? List.of() : List.of(column));
            }
            case PlanNode.Project project -> project(project, place(project.input()));
            case PlanNode.HashJoin join -> {
                Placed build = place(join.build());
                yield joins.place(join, place(join.probe()), build);
            }
            case PlanNode.Aggregate aggregate -> aggregates.place(aggregate, place(aggregate.input()));
            case PlanNode.Sort sort -> sort(sort, place(sort.input()));
            case PlanNode.Window window -> window(window, place(window.input()));
            case PlanNode.Limit limit -> limit(limit, place(limit.input()));
            case PlanNode.Recursion recursion -> recursion(recursion);
            case PlanNode.WorkingTable _ -> Placed.onOneWorker(node);
            case PlanNode.UnionAll union ->
                union(union, union.inputs().stream().map(this::place).toList());
            case PlanNode.PartialAggregate _, PlanNode.FinalAggregate _ ->
                throw new IllegalArgumentException("The graph is already distributed");
        };
    }

    /// The loop runs on one worker, and no exchange is part of it.
    private Placed recursion(PlanNode.Recursion loop) {
        PlanNode anchor = exchanges.gather(place(loop.anchor())).node();
        boolean nested = repeated;
        repeated = true;
        PlanNode step = place(loop.step()).node();
        repeated = nested;
        return Placed.onOneWorker(
                new PlanNode.Recursion(loop.id(), loop.table(), anchor, step, loop.distinct(), loop.enough()));
    }

    /// Gathers a part of a step that is the same in every round.
    private Placed beforeLoop(PlanNode node) {
        repeated = false;
        Stage gathered = exchanges.stage(place(node), ExchangeContract.Distribution.GATHER, List.of());
        repeated = true;
        return Placed.onOneWorker(exchanges.receive(gathered));
    }

    /// The working tables that a tree reads of the recursions around it.
    private static Set<Integer> workingTables(PlanNode node) {
        Set<Integer> tables = new HashSet<>();
        node.inputs().forEach(input -> tables.addAll(workingTables(input)));
        if (node instanceof PlanNode.WorkingTable working) {
            tables.add(working.table());
        } else if (node instanceof PlanNode.Recursion recursion) {
            tables.remove(recursion.table());
        }
        return tables;
    }

    private static Placed project(PlanNode.Project project, Placed input) {
        List<Expr> expressions = project.expressions();
        return input.under(
                new PlanNode.Project(project.id(), input.node(), expressions),
                column -> IntStream.range(0, expressions.size())
                        .filter(index -> expressions.get(index) instanceof Expr.Column copy && copy.index() == column)
                        .boxed()
                        .toList());
    }

    private Placed sort(PlanNode.Sort sort, Placed input) {
        boolean small = !cluster.forced() && estimatedRows.applyAsDouble(sort) <= ONE_WORKER_SORT_ROWS;
        if (!input.single() && sort.limit() == PlanNode.NO_LIMIT && !small) {
            PlanNode range = exchanges.byRange(input, sort.keys());
            return Placed.anywhere(new PlanNode.Sort(sort.id(), range, sort.keys(), sort.limit()));
        }
        Placed candidates = input.single() || sort.limit() == PlanNode.NO_LIMIT
                ? input
                : input.under(new PlanNode.Sort(exchanges.newId(), input.node(), sort.keys(), sort.limit()));
        PlanNode gathered = exchanges.gather(candidates).node();
        return Placed.onOneWorker(new PlanNode.Sort(sort.id(), gathered, sort.keys(), sort.limit()));
    }

    private Placed window(PlanNode.Window window, Placed input) {
        List<Integer> partition = window.spec().partition().stream().distinct().toList();
        Placed together = input;
        if (partition.isEmpty()) {
            together = exchanges.gather(input);
        } else if (!input.single() && input.hashKeysAmong(partition).isEmpty()) {
            together = exchanges.byHash(input, partition);
        }
        return together.under(new PlanNode.Window(window.id(), together.node(), window.spec()));
    }

    private Placed limit(PlanNode.Limit limit, Placed input) {
        Placed candidates = input.single() || limit.end() == PlanNode.NO_LIMIT
                ? input
                : input.under(new PlanNode.Limit(exchanges.newId(), input.node(), 0, limit.end()));
        PlanNode gathered = exchanges.gather(candidates).node();
        return Placed.onOneWorker(new PlanNode.Limit(limit.id(), gathered, limit.offset(), limit.limit()));
    }

    private Placed union(PlanNode.UnionAll union, List<Placed> inputs) {
        boolean single = inputs.stream().allMatch(Placed::single);
        List<PlanNode> nodes = inputs.stream()
                .map(input -> (single ? input : exchanges.spread(input)).node())
                .toList();
        return new Placed(new PlanNode.UnionAll(union.id(), nodes), single, List.of());
    }
}
