package dev.skein.planner.bind;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.PlanNode.AggregateCall;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.plan.WindowSpec;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.aggregate.WindowFunction;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Keys;
import dev.skein.planner.algebra.Literals;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/// DISTINCT ON, as `row_number() OVER (PARTITION BY keys ORDER BY the query's order) = 1`.
final class DistinctOn {
    private DistinctOn() {}

    static RelNode firstRows(RelNode input, List<Integer> keys, List<RelFieldCollation> order, Scope scope) {
        List<RexNode> columns = Plans.columns(input);
        List<RexNode> operands = new ArrayList<>();
        List<Integer> partition = new ArrayList<>();
        List<SortKey> sortKeys = new ArrayList<>();
        for (int key : keys) {
            partition.add(operands.size());
            operands.add(Keys.forEquality(columns.get(key)));
        }
        for (RelFieldCollation key : order) {
            boolean nullsFirst = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
            sortKeys.add(new SortKey(operands.size(), key.getDirection().isDescending(), nullsFirst));
            operands.add(Keys.forOrder(columns.get(key.getFieldIndex())));
        }
        AggregateCall function = new AggregateCall(
                WindowFunction.ROW_NUMBER.sqlName(), List.of(), false, AggregateCall.NO_FILTER, Type.BIGINT);
        RexNode number = Windows.call(
                partition, sortKeys, new WindowSpec.Call(function, false, WindowSpec.Frame.DEFAULT), operands);
        Windows windows = new Windows(input, List.of(number), scope);
        RexNode first =
                Calls.compare(Comparison.EQUAL, windows.lift(number), Literals.of(Type.BIGINT, new Value.Int(1)));
        return Plans.firstColumns(Plans.filter(windows.plan(), first, scope), columns.size());
    }
}
