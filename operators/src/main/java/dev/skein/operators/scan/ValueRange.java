package dev.skein.operators.scan;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Value;
import org.jspecify.annotations.Nullable;

/// A column of layout LONG lies between `min` and `max`, both included.
record ValueRange(int column, long min, long max) {
    /// The range that a filter amounts to, if it is one.
    static @Nullable ValueRange of(Expr filter) {
        if (!(Pruning.columnFirst(filter)
                        instanceof Expr.Compare(Comparison comparison, Expr.Column column, Expr.Literal literal))
                || column.type().layout() != Layout.LONG
                || !(literal.value() instanceof Value.Int(long value))) {
            return null;
        }
        int index = column.index();
        return switch (comparison) {
            case EQUAL, NOT_DISTINCT -> new ValueRange(index, value, value);
            case LESS_OR_EQUAL -> new ValueRange(index, Long.MIN_VALUE, value);
            case GREATER_OR_EQUAL -> new ValueRange(index, value, Long.MAX_VALUE);
            case LESS -> value == Long.MIN_VALUE ? null : new ValueRange(index, Long.MIN_VALUE, value - 1);
            case GREATER -> value == Long.MAX_VALUE ? null : new ValueRange(index, value + 1, Long.MAX_VALUE);
            case NOT_EQUAL, DISTINCT -> null;
        };
    }

    ValueRange intersect(ValueRange other) {
        return new ValueRange(column, /* min= */ Math.max(min, other.min), /* max= */ Math.min(max, other.max));
    }
}
