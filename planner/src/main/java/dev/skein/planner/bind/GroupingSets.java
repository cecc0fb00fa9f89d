package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.aggregate.Rollups;
import dev.skein.planner.algebra.AggregateCalls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.algebra.SharedScan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/// Plans grouping sets as a union of aggregates. Where the calls allow it, only the finest grouping reads the input,
/// and every other set merges the states of the smallest set that contains it.
///
///     ROLLUP (a, b): avg(x)    =>    UnionAll
///                                      Shared 1: Aggregate by a, b: avg(x), its states
///                                      Shared 2: Aggregate by a: merged avg, merged states (Shared 1)
///                                      Aggregate: merged avg (Shared 2)
final class GroupingSets {
    /// The function that tells the sets apart. Its arguments are keys.
    static final String GROUPING = "grouping";

    private static final int MAX_CHAIN = 12;

    /// A set's keys, the calls' results, and then their states.
    private record Level(ImmutableBitSet keys, RelNode plan, int depth) {}

    private final RelNode input;
    private final ImmutableBitSet allKeys;
    private final List<AggregateCall> calls;
    private final List<AggregateCall> aggregates;
    private final List<Type> types;
    private final Binding binding;
    private final boolean correlated;
    private final Map<ImmutableBitSet, Level> levels = new LinkedHashMap<>();

    /// The keys are the first `keys` columns of `input`.
    GroupingSets(RelNode input, int keys, List<AggregateCall> calls, Binding binding) {
        this.input = input;
        this.allKeys = ImmutableBitSet.range(keys);
        this.calls = calls;
        this.aggregates = calls.stream().filter(call -> !isGrouping(call)).toList();
        this.types = RelTypes.toTypes(input.getRowType());
        this.binding = binding;
        this.correlated = Correlations.readsOuterColumns(input);
    }

    static boolean isGrouping(AggregateCall call) {
        return AggregateCalls.name(call).equals(GROUPING);
    }

    /// Gives all the keys, NULL where a set lacks one, and then the calls.
    RelNode plan(List<ImmutableBitSet> sets) {
        boolean rollsUp = sets.size() > 1
                && !correlated
                && aggregates.stream()
                        .allMatch(
                                call -> !call.isDistinct() && Rollups.allows(AggregateCalls.name(call), typesOf(call)));
        if (rollsUp) {
            finest();
            sets.stream()
                    .distinct()
                    .filter(set -> !set.equals(allKeys))
                    .sorted(Comparator.comparingInt(set -> -set.cardinality()))
                    .forEach(this::rollUp);
        }
        RelNode source = rollsUp || sets.size() == 1 ? input : share(input);
        List<RelNode> branches = new ArrayList<>();
        for (ImmutableBitSet set : sets) {
            Level level = levels.get(set);
            branches.add(widen(
                    set,
                    level != null ? level.plan : aggregate(source, set.asList(), Plans.columns(source), aggregates)));
        }
        return branches.size() == 1 ? branches.getFirst() : LogicalUnion.create(branches, true);
    }

    private void finest() {
        List<AggregateCall> all = new ArrayList<>(aggregates);
        for (AggregateCall call : aggregates) {
            for (Rollups.Part part : Rollups.states(AggregateCalls.name(call), typesOf(call))) {
                List<Integer> argument = part.argument() < 0
                        ? List.of()
                        : List.of(call.getArgList().get(part.argument()));
                all.add(AggregateCalls.of(part.function(), part.type(), argument, false, call.filterArg));
            }
        }
        levels.put(
                allKeys, new Level(allKeys, share(aggregate(input, allKeys.asList(), Plans.columns(input), all)), 0));
    }

    private void rollUp(ImmutableBitSet set) {
        // The levels were made from the largest to the smallest.
        Level parent = levels.values().stream()
                .filter(level -> level.keys.contains(set) && level.depth < MAX_CHAIN)
                .reduce((_, smaller) -> smaller)
                .orElseThrow();
        List<RexNode> columns = Plans.columns(parent.plan);
        List<AggregateCall> results = new ArrayList<>();
        List<AggregateCall> states = new ArrayList<>();
        int state = parent.keys.cardinality() + aggregates.size();
        for (AggregateCall call : aggregates) {
            String name = AggregateCalls.name(call);
            List<Integer> arguments = new ArrayList<>();
            for (Type type : typesOf(call)) {
                arguments.add(columns.size());
                columns.add(Literals.of(type, Value.NULL));
            }
            for (Rollups.Part part : Rollups.states(name, typesOf(call))) {
                states.add(
                        AggregateCalls.of(part.merger(), part.type(), List.of(state), false, AggregateCalls.NO_FILTER));
                arguments.add(state++);
            }
            results.add(AggregateCalls.of(
                    Rollups.merged(name, call.getArgList().size()),
                    RelTypes.toType(call.getType()),
                    arguments,
                    false,
                    AggregateCalls.NO_FILTER));
        }
        results.addAll(states);
        List<Integer> keys = set.asList().stream().map(parent.keys::indexOf).toList();
        levels.put(set, new Level(set, share(aggregate(parent.plan, keys, columns, results)), parent.depth + 1));
    }

    /// The calls read `columns`, which are expressions over `source`.
    private static RelNode aggregate(
            RelNode source, List<Integer> keys, List<RexNode> columns, List<AggregateCall> calls) {
        List<RexNode> inputs = new ArrayList<>(keys.stream().map(columns::get).toList());
        inputs.addAll(columns);
        List<AggregateCall> shifted = new ArrayList<>();
        for (AggregateCall call : calls) {
            shifted.add(call.withArgList(call.getArgList().stream()
                            .map(column -> column + keys.size())
                            .toList())
                    .withFilter(call.hasFilter() ? call.filterArg + keys.size() : call.filterArg));
        }
        if (keys.isEmpty() && shifted.isEmpty()) {
            shifted.add(AggregateCalls.of("count", Type.BIGINT, List.of(), false, AggregateCalls.NO_FILTER));
        }
        return Plans.aggregate(inputs.isEmpty() ? source : Plans.project(source, inputs), keys.size(), shifted);
    }

    private RelNode widen(ImmutableBitSet set, RelNode groups) {
        List<RexNode> own = Plans.columns(groups);
        List<RexNode> columns = new ArrayList<>();
        for (int key : allKeys) {
            columns.add(set.get(key) ? own.get(set.indexOf(key)) : Literals.of(types.get(key), Value.NULL));
        }
        int result = set.cardinality();
        for (AggregateCall call : calls) {
            columns.add(isGrouping(call) ? missingKeys(call, set) : own.get(result++));
        }
        return columns.isEmpty() ? groups : Plans.project(groups, columns);
    }

    private static RexNode missingKeys(AggregateCall call, ImmutableBitSet set) {
        long bits = 0;
        for (int key : call.getArgList()) {
            bits = 2 * bits + (set.get(key) ? 0 : 1);
        }
        return Literals.of(Type.BIGINT, new Value.Int(bits));
    }

    private RelNode share(RelNode plan) {
        return correlated ? plan : new SharedScan(binding.nextSharedId(), "grouping sets", plan);
    }

    private List<Type> typesOf(AggregateCall call) {
        return call.getArgList().stream().map(types::get).toList();
    }
}
