package dev.skein.planner.distribute;

import dev.skein.core.plan.ExchangeContract.Distribution;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.PlanNode.Aggregate;
import dev.skein.core.plan.PlanNode.AggregateCall;
import dev.skein.core.plan.TaskGraph.Stage;
import dev.skein.functions.aggregate.AggregatePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/// Aggregates where the rows are if each group is on one worker already, and otherwise sends partial groups.
///
/// ```
/// Aggregate by k    =>    FinalAggregate
///   input                   stage: PartialAggregate by k, HASH by k (GATHER if the groups are few)
///                             input
/// ```
final class DistributeAggregates {
    private static final double ONE_WORKER_PARTIAL_GROUPS = 20_000;

    private final Exchanges exchanges;
    private final ToDoubleFunction<PlanNode> estimatedRows;
    private final Cluster cluster;

    DistributeAggregates(Exchanges exchanges, ToDoubleFunction<PlanNode> estimatedRows, Cluster cluster) {
        this.exchanges = exchanges;
        this.estimatedRows = estimatedRows;
        this.cluster = cluster;
    }

    Placed place(Aggregate node, Placed input) {
        boolean few =
                !cluster.forced() && estimatedRows.applyAsDouble(node) * cluster.workers() <= ONE_WORKER_PARTIAL_GROUPS;
        boolean gathered = few || node.keys().isEmpty();
        if (gathered && !input.single() && hasOneDistinctArgument(node)) {
            return dedupedFirst(node, input);
        }
        boolean distinct = node.calls().stream().anyMatch(AggregateCall::distinct);
        return place(node, input, node.keys().isEmpty() || (few && !distinct));
    }

    private Placed place(Aggregate node, Placed input, boolean gathered) {
        Aggregate here = new Aggregate(node.id(), input.node(), node.keys(), node.calls());
        if (input.single() || !input.hashKeysAmong(node.keys()).isEmpty()) {
            return input.under(
                    here,
                    column -> node.keys().contains(column) ? List.of(node.keys().indexOf(column)) : List.of());
        }
        PlanNode partial = new PlanNode.PartialAggregate(
                exchanges.newId(),
                here,
                new AggregatePlan(here).rounds().getFirst().types());
        List<Integer> keys = IntStream.range(0, node.keys().size()).boxed().toList();
        Stage stage = gathered
                ? exchanges.stage(Placed.anywhere(partial), Distribution.GATHER, List.of())
                : exchanges.stage(Placed.anywhere(partial), Distribution.HASH, keys);
        PlanNode merged = new PlanNode.FinalAggregate(node.id(), stage.id(), here.types());
        return gathered ? Placed.onOneWorker(merged) : Placed.hashed(merged, keys);
    }

    private static boolean hasOneDistinctArgument(Aggregate node) {
        return !node.calls().isEmpty()
                && node.calls().stream()
                        .allMatch(call -> call.distinct()
                                && call.filter() == AggregateCall.NO_FILTER
                                && call.arguments().size() == 1
                                && !node.keys().contains(call.arguments().getFirst())
                                && call.arguments()
                                        .equals(node.calls().getFirst().arguments()));
    }

    /// With few groups, all workers share the removal of duplicates: it becomes an aggregate of its own.
    private Placed dedupedFirst(Aggregate node, Placed input) {
        List<Integer> wideKeys = new ArrayList<>(node.keys());
        wideKeys.add(node.calls().getFirst().arguments().getFirst());
        Placed deduped = place(new Aggregate(exchanges.newId(), input.node(), wideKeys, List.of()), input, false);
        List<Integer> keys = IntStream.range(0, node.keys().size()).boxed().toList();
        List<AggregateCall> calls = node.calls().stream()
                .map(call ->
                        new AggregateCall(call.function(), List.of(keys.size()), false, call.filter(), call.type()))
                .toList();
        return place(new Aggregate(node.id(), deduped.node(), keys, calls), deduped, true);
    }
}
