package dev.skein.planner.bind;

import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.ListExpansion;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.algebra.SkeinOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/// Plans the `unnest`s of a projection. Until then each is a placeholder, a call that can be grouped and lifted like
/// any other. The outermost ones are expanded side by side, after those inside them.
final class ListExpansions {
    private static final String FUNCTION = "unnest";

    private ListExpansions() {}

    static RexNode placeholder(RexNode list) {
        return Calls.function(
                FUNCTION, true, List.of(list), RelTypes.typeOf(list).element());
    }

    static boolean isPlaceholder(RexCall call) {
        return call.getOperator() instanceof SkeinOperator operator
                && operator.meaning() instanceof SkeinOperator.Function function
                && function.name().equals(FUNCTION);
    }

    static boolean occursIn(RexNode expression) {
        return expression instanceof RexCall call
                && (isPlaceholder(call) || call.getOperands().stream().anyMatch(ListExpansions::occursIn));
    }

    /// Returns `input` with a further column for each placeholder, and changes `expressions` to read those.
    static RelNode plan(RelNode input, List<RexNode> expressions, BiFunction<RelNode, List<RexNode>, RelNode> project) {
        int width = input.getRowType().getFieldCount();
        List<RexNode> lists = new ArrayList<>();
        RexShuttle extraction = new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                if (!isPlaceholder(call)) {
                    return super.visitCall(call);
                }
                RexNode list = call.getOperands().getFirst();
                if (!lists.contains(list)) {
                    lists.add(list);
                }
                return new RexInputRef(width + lists.indexOf(list), call.getType());
            }
        };
        expressions.replaceAll(expression -> expression.accept(extraction));
        List<RexNode> columns = Plans.columns(input);
        columns.addAll(lists);
        return new ListExpansion(
                project.apply(input, columns),
                IntStream.range(width, columns.size()).boxed().toList());
    }
}
