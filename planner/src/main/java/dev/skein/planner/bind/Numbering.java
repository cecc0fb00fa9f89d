package dev.skein.planner.bind;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.WindowSpec;
import dev.skein.core.type.Type;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.algebra.WindowRel;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// Adds a window function's column to a plan, for the clauses that are written in terms of one.
final class Numbering {
    private Numbering() {}

    /// Numbers the rows of each partition from 1. Without an order, that is the order in which they come.
    static RelNode rowNumber(RelNode input, List<Integer> partition, List<PlanNode.SortKey> order) {
        return new WindowRel(input, WindowSpec.of("row_number", List.of(), Type.BIGINT, partition, order));
    }

    static RexNode lastColumn(RelNode plan) {
        return RexInputRef.of(plan.getRowType().getFieldCount() - 1, plan.getRowType());
    }

    static RelNode append(RelNode plan, List<RexNode> added) {
        List<RexNode> columns = Plans.columns(plan);
        columns.addAll(added);
        return Plans.project(plan, columns);
    }

    /// Tells equal rows apart, so that INTERSECT and EXCEPT count them.
    static RelNode amongEquals(RelNode input) {
        int width = input.getRowType().getFieldCount();
        return rowNumber(input, IntStream.range(0, width).boxed().toList(), List.of());
    }

    /// POSITIONAL JOIN: a full join on the rows' numbers.
    static RelNode sideBySide(RelNode left, RelNode right) {
        int leftNumber = left.getRowType().getFieldCount();
        int rightNumber = leftNumber + 1 + right.getRowType().getFieldCount();
        RelDataType type = RelTypes.of(Type.BIGINT);
        List<RexNode> numbers = List.of(new RexInputRef(leftNumber, type), new RexInputRef(rightNumber, type));
        RelNode joined = Plans.join(
                rowNumber(left, List.of(), List.of()),
                rowNumber(right, List.of(), List.of()),
                Calls.compare(Comparison.EQUAL, numbers.getFirst(), numbers.getLast()),
                JoinRelType.FULL);
        List<RexNode> columns = Plans.columns(joined, rightNumber);
        columns.remove(leftNumber);
        columns.add(Calls.coalesce(numbers));
        return Plans.firstColumns(sortedByLast(Plans.project(joined, columns), false, null), columns.size() - 1);
    }

    static RelNode sortedByLast(RelNode plan, boolean descending, @Nullable RexNode limit) {
        RelFieldCollation key = new RelFieldCollation(
                plan.getRowType().getFieldCount() - 1,
                descending ? RelFieldCollation.Direction.DESCENDING : RelFieldCollation.Direction.ASCENDING,
                RelFieldCollation.NullDirection.LAST);
        return LogicalSort.create(plan, RelCollations.of(key), null, limit);
    }
}
