package dev.skein.core.plan;

import dev.skein.core.plan.PlanNode.AggregateCall;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/// Window functions that share their partitions and order. Everything that they read is a column of the input.
///
/// @param topRows rows whose rank in their partition is higher may be dropped, or [PlanNode#NO_LIMIT]
public record WindowSpec(List<Integer> partition, List<SortKey> order, List<Call> calls, long topRows) {
    public static final int NO_COLUMN = -1;

    /// One function over the default frame.
    public static WindowSpec of(
            String function, List<Integer> arguments, Type type, List<Integer> partition, List<SortKey> order) {
        AggregateCall call = new AggregateCall(function, arguments, false, AggregateCall.NO_FILTER, type);
        return new WindowSpec(partition, order, List.of(new Call(call, false, Frame.DEFAULT)), PlanNode.NO_LIMIT);
    }

    /// `function` is an aggregate, or a ranking or value function.
    public record Call(AggregateCall function, boolean ignoreNulls, Frame frame) {
        Call mapColumns(IntUnaryOperator change) {
            return new Call(
                    new AggregateCall(
                            function.function(),
                            function.arguments().stream()
                                    .map(change::applyAsInt)
                                    .toList(),
                            function.distinct(),
                            change.applyAsInt(function.filter()),
                            function.type()),
                    ignoreNulls,
                    new Frame(
                            frame.unit, frame.start.mapColumns(change), frame.end.mapColumns(change), frame.exclusion));
        }
    }

    public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
        public static final Frame DEFAULT = new Frame(
                Unit.RANGE, Bound.of(Edge.UNBOUNDED_PRECEDING), Bound.of(Edge.CURRENT_ROW), Exclusion.NO_OTHERS);
    }

    /// Under ROWS and GROUPS, `offset` is a BIGINT distance. Under RANGE it is the sort key's value at the bound, and
    /// `key` is the sort key in the same type.
    public record Bound(Edge edge, int offset, int key) {
        public static Bound of(Edge edge) {
            return new Bound(edge, NO_COLUMN, NO_COLUMN);
        }

        Bound mapColumns(IntUnaryOperator change) {
            return new Bound(edge, change.applyAsInt(offset), change.applyAsInt(key));
        }
    }

    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /// In the order of the rows.
    public enum Edge {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    public List<Type> types() {
        return calls.stream().map(call -> call.function.type()).toList();
    }

    /// The partition's columns, and then the order.
    public List<SortKey> sortKeys() {
        List<SortKey> keys = new ArrayList<>();
        partition.forEach(column -> keys.add(new SortKey(column, false, false)));
        keys.addAll(order);
        return keys;
    }

    public WindowSpec withCalls(List<Call> others) {
        return new WindowSpec(partition, order, List.copyOf(others), topRows);
    }

    public WindowSpec mapColumns(IntUnaryOperator change) {
        IntUnaryOperator optional = column -> column == NO_COLUMN ? NO_COLUMN : change.applyAsInt(column);
        return new WindowSpec(
                partition.stream().map(change::applyAsInt).toList(),
                order.stream()
                        .map(key -> new SortKey(change.applyAsInt(key.column()), key.descending(), key.nullsFirst()))
                        .toList(),
                calls.stream().map(call -> call.mapColumns(optional)).toList(),
                topRows);
    }

    /// The columns that it reads.
    public BitSet columns() {
        BitSet columns = new BitSet();
        WindowSpec _ = mapColumns(column -> {
            columns.set(column);
            return column;
        });
        return columns;
    }
}
