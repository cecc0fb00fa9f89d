package dev.skein.operators.scan;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Value;
import dev.skein.core.type.ValueOrder;
import dev.skein.storage.RowBlock;
import dev.skein.storage.RowBlock.Bounds;

/// Rules blocks out by their bounds.
final class Pruning {
    private Pruning() {}

    /// False only if the condition is true for no row of the block.
    static boolean mayHold(Expr condition, RowBlock block) {
        return switch (columnFirst(condition)) {
            case Expr.And and -> and.terms().stream().allMatch(term -> mayHold(term, block));
            case Expr.Or or -> or.terms().stream().anyMatch(term -> mayHold(term, block));
            case Expr.IsNull(Expr.Column column) -> block.bounds(column.index()).mayHaveNulls();
            case Expr.In(Expr.Column column, var values) -> {
                Bounds bounds = block.bounds(column.index());
                yield values.stream().anyMatch(value -> !value.isNull() && overlaps(bounds, value, value));
            }
            case Expr.Compare(Comparison comparison, Expr.Column column, Expr.Literal(Value value, var _))
            when !value.isNull() -> mayHold(comparison, block.bounds(column.index()), value);
            default -> true;
        };
    }

    private static boolean mayHold(Comparison comparison, Bounds bounds, Value value) {
        return switch (comparison) {
            case EQUAL, NOT_DISTINCT -> overlaps(bounds, value, value);
            case LESS, LESS_OR_EQUAL -> overlaps(bounds, Value.NULL, value);
            case GREATER, GREATER_OR_EQUAL -> overlaps(bounds, value, Value.NULL);
            case NOT_EQUAL -> bounds.mayHaveValues();
            case DISTINCT -> true;
        };
    }

    /// Whether the block may hold a value from `min` to `max`, where NULL leaves that end open.
    static boolean overlaps(Bounds bounds, Value min, Value max) {
        return bounds.mayHaveValues() && !isBelow(bounds.max(), min) && !isBelow(max, bounds.min());
    }

    /// A comparison of a literal with a column turned round; any other expression as it is.
    static Expr columnFirst(Expr condition) {
        return condition instanceof Expr.Compare compare && compare.left() instanceof Expr.Literal
                ? compare.mirrored()
                : condition;
    }

    private static boolean isBelow(Value left, Value right) {
        return !left.isNull() && !right.isNull() && ValueOrder.compare(left, right) < 0;
    }
}
