package dev.skein.planner.optimize.scalar;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.cast.Casts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives a comparison with a constant the form `column <op> literal`, on which a scan can prune and filter.
///
///     2.5 > CAST(n AS DECIMAL(11,1))                         =>   n <= 2
///     CAST(day AS TIMESTAMP) < TIMESTAMP '1995-01-01 00:00'   =>   day < DATE '1995-01-01'
///
/// Only a cast that loses nothing and keeps the order is removed.
final class MoveCastToConstant {
    private static final long MICROSECONDS_PER_DAY = 86_400_000_000L;
    private static final int DOUBLE_EXACT_DIGITS = 15;

    /// The largest value of the narrow type that is not above a constant, and whether it equals the constant.
    private record Floor(Value value, boolean exact) {}

    private MoveCastToConstant() {}

    static Expr apply(Expr expression) {
        return switch (expression) {
            case Expr.Compare compare
            when compare.left() instanceof Expr.Literal && !(compare.right() instanceof Expr.Literal) ->
                apply(compare.mirrored());
            case Expr.Compare(Comparison comparison, Expr.Cast cast, Expr.Literal constant)
            when isLossless(cast) -> {
                Expr moved = compare(comparison, cast, constant.value());
                yield moved == null ? expression : apply(moved);
            }
            case Expr.In(Expr.Cast cast, List<Value> values)
            when isLossless(cast) -> {
                Expr moved = in(cast, values);
                yield moved == null ? expression : apply(moved);
            }
            default -> expression;
        };
    }

    private static @Nullable Expr compare(Comparison comparison, Expr.Cast cast, Value constant) {
        Floor floor = floor(cast, constant);
        if (floor == null) {
            return null;
        }
        Comparison rounded = switch (comparison) {
            case LESS, LESS_OR_EQUAL -> Comparison.LESS_OR_EQUAL;
            case GREATER, GREATER_OR_EQUAL -> Comparison.GREATER;
            default -> null;
        };
        Comparison moved = floor.exact ? comparison : rounded;
        Expr narrow = cast.argument();
        return moved == null ? null : new Expr.Compare(moved, narrow, new Expr.Literal(floor.value, narrow.type()));
    }

    private static @Nullable Expr in(Expr.Cast cast, List<Value> values) {
        List<Value> narrowed = new ArrayList<>();
        for (Value value : values) {
            Floor floor = floor(cast, value);
            if (floor == null || !floor.exact) {
                return null;
            }
            narrowed.add(floor.value);
        }
        return new Expr.In(cast.argument(), List.copyOf(narrowed));
    }

    private static boolean isLossless(Expr.Cast cast) {
        Type from = cast.argument().type();
        Type to = cast.type();
        if (from.equals(Type.DATE)) {
            return to.equals(Type.TIMESTAMP);
        }
        if (to.equals(Type.DOUBLE)) {
            return from.isInteger() && ExactNumbers.digits(from) <= DOUBLE_EXACT_DIGITS;
        }
        return ExactNumbers.isExact(from)
                && ExactNumbers.isExact(to)
                && to.scale() >= from.scale()
                && !Casts.canFail(from, to);
    }

    /// Null if the constant is outside the narrow type, or not finite.
    private static @Nullable Floor floor(Expr.Cast cast, Value constant) {
        Type narrow = cast.argument().type();
        if (constant.isNull()) {
            return new Floor(constant, true);
        }
        if (narrow.equals(Type.DATE)) {
            return constant instanceof Value.Int(long microseconds)
                            && microseconds < Long.MAX_VALUE
                            && microseconds > -Long.MAX_VALUE
                    ? new Floor(
                            new Value.Int(Math.floorDiv(microseconds, MICROSECONDS_PER_DAY)),
                            microseconds % MICROSECONDS_PER_DAY == 0)
                    : null;
        }
        BigDecimal number = ExactNumbers.of(constant, cast.type().scale());
        if (number == null) {
            return null;
        }
        BigDecimal rounded = number.setScale(narrow.scale(), RoundingMode.FLOOR);
        return ExactNumbers.fits(rounded.unscaledValue(), narrow)
                ? new Floor(Value.wide(rounded.unscaledValue()), rounded.compareTo(number) == 0)
                : null;
    }
}
