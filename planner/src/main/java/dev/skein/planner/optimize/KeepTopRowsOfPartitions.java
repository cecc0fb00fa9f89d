package dev.skein.planner.optimize;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.WindowSpec;
import dev.skein.core.type.Value;
import dev.skein.functions.aggregate.WindowFunction;
import dev.skein.planner.algebra.WindowRel;
import java.util.List;

/// Lets a window that only ranks drop, before it sorts, rows that a filter on the rank will reject.
///
///     Filter rank <= 3                   Filter rank <= 3
///       Window by k: rank()      =>        Window by k top 3: rank()
final class KeepTopRowsOfPartitions {
    private static final long MAX_TOP_ROWS = 1 << 12;

    private KeepTopRowsOfPartitions() {}

    /// `conjuncts` filter the window's output.
    static WindowRel apply(WindowRel window, List<Expr> conjuncts) {
        WindowSpec spec = window.spec();
        if (!spec.calls().stream().allMatch(KeepTopRowsOfPartitions::ranks)) {
            return window;
        }
        long top = spec.topRows();
        for (Expr conjunct : conjuncts) {
            if (conjunct instanceof Expr.Compare(Comparison comparison, Expr left, Expr right)) {
                top = Math.min(top, bound(left, comparison, right, window));
                top = Math.min(top, bound(right, comparison.mirrored(), left, window));
            }
        }
        return top > MAX_TOP_ROWS
                ? window
                : new WindowRel(window.getInput(), new WindowSpec(spec.partition(), spec.order(), spec.calls(), top));
    }

    private static boolean ranks(WindowSpec.Call call) {
        WindowFunction function = WindowFunction.named(call.function().function());
        return function == WindowFunction.ROW_NUMBER || function == WindowFunction.RANK;
    }

    private static long bound(Expr value, Comparison comparison, Expr limit, WindowRel window) {
        boolean limits = comparison == Comparison.EQUAL
                || comparison == Comparison.LESS
                || comparison == Comparison.LESS_OR_EQUAL;
        return limits
                        && value instanceof Expr.Column column
                        && column.index() >= window.inputWidth()
                        && limit instanceof Expr.Literal literal
                        && literal.value() instanceof Value.Int(long rows)
                ? Math.max(1, rows)
                : Long.MAX_VALUE;
    }
}
