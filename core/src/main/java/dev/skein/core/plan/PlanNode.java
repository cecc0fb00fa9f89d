package dev.skein.core.plan;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.util.ArrayList;
import java.util.List;

/// A physical operator. Columns are known by position, and `id` is unique within the [TaskGraph].
public sealed interface PlanNode {
    int id();

    /// `filters` are conjuncts, and read the table's columns by the table's own numbering; the output is `columns`.
    /// A filter cannot fail on a row that an earlier one rejects.
    record Scan(int id, TableSpec table, List<Integer> columns, List<Expr> filters) implements PlanNode {}

    record Values(int id, List<Type> types, List<List<Value>> rows) implements PlanNode {}

    /// `count` BIGINTs from `start`, `step` apart.
    record Range(int id, long start, long step, long count) implements PlanNode {}

    /// Reads what another stage of the graph produced.
    record Receive(int id, int stage, List<Type> types) implements PlanNode {}

    record Filter(int id, PlanNode input, Expr condition) implements PlanNode {}

    record Project(int id, PlanNode input, List<Expr> expressions) implements PlanNode {}

    /// Repeats each row once for each element of the longest of its lists in `columns`. The elements take the lists'
    /// places, and a shorter list gives NULLs.
    record Unnest(int id, PlanNode input, List<Integer> columns) implements PlanNode {}

    /// With no keys, every pair of rows is a candidate. `residual` holds conjuncts over the probe side's columns and
    /// then the build side's. The table keeps every column of `build`, so that side carries no unused one.
    record HashJoin(int id, JoinKind kind, PlanNode probe, PlanNode build, List<JoinKey> keys, List<Expr> residual)
            implements PlanNode {}

    /// Two columns of the same type. With `nullsMatch`, they compare by IS NOT DISTINCT FROM.
    record JoinKey(int probeColumn, int buildColumn, boolean nullsMatch) {}

    /// Emits the keys, then the calls. With no keys it emits exactly one row.
    record Aggregate(int id, PlanNode input, List<Integer> keys, List<AggregateCall> calls) implements PlanNode {}

    /// The root of a stage that sends the keys and states of `aggregate`'s groups, of which other workers may have
    /// more rows. `aggregate` itself is not a node of the graph.
    record PartialAggregate(int id, Aggregate aggregate, List<Type> types) implements PlanNode {}

    /// Merges the partial groups that `stage` sends, and emits what its aggregate would.
    record FinalAggregate(int id, int stage, List<Type> types) implements PlanNode {}

    /// `filter` is a BOOLEAN column that chooses the call's rows, or [#NO_FILTER].
    record AggregateCall(String function, List<Integer> arguments, boolean distinct, int filter, Type type) {
        public static final int NO_FILTER = -1;
    }

    /// Emits at most the first `limit` rows, which is [#NO_LIMIT] for a full sort.
    record Sort(int id, PlanNode input, List<SortKey> keys, long limit) implements PlanNode {}

    /// Emits the input's columns, and then the window functions.
    record Window(int id, PlanNode input, WindowSpec spec) implements PlanNode {}

    record SortKey(int column, boolean descending, boolean nullsFirst) {}

    /// Keeps the input's order. `limit` may be [#NO_LIMIT].
    record Limit(int id, PlanNode input, long offset, long limit) implements PlanNode {
        /// How many of the input's rows it reads.
        public long end() {
            return offset + Math.min(limit, NO_LIMIT - offset);
        }
    }

    /// The inputs, which have the same types, one after the other.
    record UnionAll(int id, List<PlanNode> inputs) implements PlanNode {}

    /// Emits the rows of `anchor`, and then runs `step` again and again until it gives no row, or `enough` rows have
    /// come. If `distinct`, a row that has come before is dropped.
    record Recursion(int id, int table, PlanNode anchor, PlanNode step, boolean distinct, long enough)
            implements PlanNode {}

    /// In the step of the [Recursion] with the same `table`, the rows that the last round added.
    record WorkingTable(int id, int table, List<Type> types) implements PlanNode {}

    long NO_LIMIT = Long.MAX_VALUE;

    default List<PlanNode> inputs() {
        return switch (this) {
            case Scan _, Values _, Range _, Receive _, FinalAggregate _ -> List.of();
            case PartialAggregate partial -> partial.aggregate.inputs();
            case Filter filter -> List.of(filter.input);
            case Project project -> List.of(project.input);
            case Unnest unnest -> List.of(unnest.input);
            case HashJoin join -> List.of(join.probe, join.build);
            case Aggregate aggregate -> List.of(aggregate.input);
            case Sort sort -> List.of(sort.input);
            case Window window -> List.of(window.input);
            case Limit limit -> List.of(limit.input);
            case UnionAll union -> union.inputs;
            case Recursion recursion -> List.of(recursion.anchor, recursion.step);
            case WorkingTable _ -> List.of();
        };
    }

    /// The types of the output columns.
    default List<Type> types() {
        List<Type> types = new ArrayList<>();
        switch (this) {
            case Scan scan ->
                scan.columns.forEach(
                        column -> types.add(scan.table.columns().get(column).type()));
            case Values values -> types.addAll(values.types);
            case Range _ -> types.add(Type.BIGINT);
            case Recursion recursion -> types.addAll(recursion.anchor.types());
            case WorkingTable working -> types.addAll(working.types);
            case Receive receive -> types.addAll(receive.types);
            case PartialAggregate partial -> types.addAll(partial.types);
            case FinalAggregate merge -> types.addAll(merge.types);
            case Project project -> project.expressions.forEach(expression -> types.add(expression.type()));
            case Unnest unnest -> {
                types.addAll(unnest.input.types());
                unnest.columns.forEach(
                        column -> types.set(column, types.get(column).element()));
            }
            case HashJoin join -> {
                types.addAll(join.kind.emitsProbeColumns() ? join.probe.types() : List.of());
                types.addAll(join.kind.emitsBuildColumns() ? join.build.types() : List.of());
                types.addAll(join.kind.emitsMark() ? List.of(Type.BOOLEAN) : List.of());
            }
            case Aggregate aggregate -> {
                List<Type> input = aggregate.input.types();
                aggregate.keys.forEach(key -> types.add(input.get(key)));
                aggregate.calls.forEach(call -> types.add(call.type));
            }
            case Window window -> {
                types.addAll(window.input.types());
                types.addAll(window.spec.types());
            }
            case Filter _, Sort _, Limit _, UnionAll _ ->
                types.addAll(inputs().getFirst().types());
        }
        return types;
    }
}
