package dev.skein.functions.logic;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Range;
import org.jspecify.annotations.Nullable;

/// Implements the comparison operators.
public final class Comparisons {
    private Comparisons() {}

    public static Implementation compare(Comparison comparison, Expr left, Expr right) {
        return switch (comparison) {
            case EQUAL -> equal(left, right, false);
            case NOT_EQUAL -> equal(left, right, true);
            case LESS -> less(left, right, false);
            case GREATER_OR_EQUAL -> less(left, right, true);
            case GREATER -> less(right, left, false);
            case LESS_OR_EQUAL -> less(right, left, true);
            case DISTINCT -> nullSafe(Comparison.NOT_EQUAL, left, right);
            case NOT_DISTINCT -> nullSafe(Comparison.EQUAL, left, right);
        };
    }

    /// Tests a value of layout LONG against both ends of a range at once.
    public static Implementation between(Expr value, Range range) {
        Expr min = new Expr.Literal(new Value.Int(range.min()), Type.BIGINT);
        Expr max = new Expr.Literal(new Value.Int(range.max()), Type.BIGINT);
        return Implementation.of(Order.class, "between", value, min, max)
                .withShortcut(
                        "betweenNear",
                        bounds -> bounds[0].minus(bounds[1]) == null || bounds[2].minus(bounds[0]) == null
                                ? null
                                : Range.truth(range.contains(bounds[0]), areApart(range, bounds[0])));
    }

    private static Implementation equal(Expr left, Expr right, boolean inverted) {
        Implementation test = test("equal", left, right, inverted);
        if (!isInteger(left.type())) {
            return test;
        }
        return test.withShortcut("equalLongs", bounds -> {
            boolean always = bounds[0].min() == bounds[1].max() && bounds[0].max() == bounds[1].min();
            return outcome(always, areApart(bounds[0], bounds[1]), inverted);
        });
    }

    private static Implementation less(Expr left, Expr right, boolean inverted) {
        Implementation test = test("less", left, right, inverted);
        return isInteger(left.type())
                ? test.withShortcut("lessNear", bounds -> isNegative(bounds[0].minus(bounds[1]), inverted))
                : test;
    }

    private static @Nullable Range isNegative(@Nullable Range difference, boolean inverted) {
        return difference == null ? null : outcome(difference.max() < 0, difference.min() >= 0, inverted);
    }

    private static Implementation nullSafe(Comparison comparison, Expr left, Expr right) {
        Expr values = new Expr.Compare(comparison, left, right);
        Expr nullness = new Expr.Compare(comparison, new Expr.IsNull(left), new Expr.IsNull(right));
        return Implementation.of(Choices.class, "firstPresent", values, nullness)
                .with(Trait.SEES_NULLS)
                .withShortcut("first", bounds -> bounds[0]);
    }

    private static Implementation test(String relation, Expr left, Expr right, boolean inverted) {
        String operands = switch (left.type().layout()) {
            case LONG -> "Longs";
            case DOUBLE -> "Doubles";
            case WIDE -> isInteger(left.type()) ? "Wides" : "Intervals";
            case BYTES -> "Texts";
        };
        Expr flag = new Expr.Literal(inverted ? Value.TRUE : Value.FALSE, Type.BOOLEAN);
        return Implementation.of(Order.class, relation + operands, left, right, flag);
    }

    private static boolean isInteger(Type type) {
        return type.layout() == Layout.LONG || (type.layout() == Layout.WIDE && type.kind() != Type.Kind.INTERVAL);
    }

    private static boolean areApart(Range first, Range second) {
        return first.max() < second.min() || second.max() < first.min();
    }

    private static Range outcome(boolean always, boolean never, boolean inverted) {
        return Range.truth(inverted ? never : always, inverted ? always : never);
    }
}
