package dev.skein.operators.kernel;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Value;
import org.jspecify.annotations.Nullable;

/// A comparison that limits a value of layout LONG on one side, with both ends inclusive.
record Limit(Expr value, long min, long max) {
    static @Nullable Limit of(Expr condition) {
        if (!(condition
                        instanceof
                        Expr.Compare(Comparison comparison, Expr value, Expr.Literal(Value.Int(long end), var _)))
                || value.type().layout() != Layout.LONG
                || end == Long.MIN_VALUE
                || end == Long.MAX_VALUE) {
            return null;
        }
        return switch (comparison) {
            case LESS -> new Limit(value, Long.MIN_VALUE, end - 1);
            case LESS_OR_EQUAL -> new Limit(value, Long.MIN_VALUE, end);
            case GREATER -> new Limit(value, end + 1, Long.MAX_VALUE);
            case GREATER_OR_EQUAL -> new Limit(value, end, Long.MAX_VALUE);
            default -> null;
        };
    }
}
