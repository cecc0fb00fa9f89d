package dev.skein.functions.number;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.define.Domain;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Proof;
import dev.skein.functions.define.Range;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Implements calls on integers and decimals: which method, whether it can fail, and when its shortcut is right.
final class ExactCalls {
    private ExactCalls() {}

    static Implementation add(Expr.Call call) {
        return checked(call, "add", bounds -> bounds[0].plus(bounds[1])).failingIf(sumCanOverflow(call));
    }

    static Implementation subtract(Expr.Call call) {
        return checked(call, "subtract", bounds -> bounds[0].minus(bounds[1])).failingIf(sumCanOverflow(call));
    }

    static Implementation multiply(Expr.Call call) {
        return checked(call, "multiply", bounds -> bounds[0].times(bounds[1]))
                .failingIf(call.type().isInteger()
                        || precision(call, 0) + precision(call, 1) > call.type().precision());
    }

    static Implementation divide(Expr.Call call) {
        return checked(call, "divide", bounds -> quotient(bounds[0], bounds[1])).failingIf(!hasSafeDivisor(call));
    }

    static Implementation remainder(Expr.Call call) {
        if (call.type().isFloating()) {
            List<Expr> reals = call.arguments().stream()
                    .map(each -> Implementation.as(each, Type.DOUBLE))
                    .toList();
            return Implementation.of(RealArithmetic.class, "remainderByNonZero", reals)
                    .failingIf(true);
        }
        return checked(call, "remainder", bounds -> rest(bounds[0], bounds[1])).failingIf(!hasSafeDivisor(call));
    }

    static Implementation negate(Expr.Call call) {
        return checked(call, "negate", bounds -> new Range(0, 0).minus(bounds[0]))
                .failingIf(call.type().isInteger());
    }

    static Implementation abs(Expr.Call call) {
        return checked(call, "abs", bounds -> magnitude(bounds[0]))
                .failingIf(call.type().isInteger());
    }

    static Implementation sign(Expr.Call call) {
        return Implementation.of(
                ExactArithmetic.class,
                "sign",
                Implementation.widened(call.arguments().getFirst()));
    }

    static Implementation round(Expr.Call call, RoundingMode mode) {
        Expr number = Implementation.widened(call.arguments().getFirst());
        Expr places = call.arguments().size() == 1
                ? new Expr.Literal(new Value.Int(0), Type.INTEGER)
                : call.arguments().getLast();
        Domain domain = Domain.of(call.type());
        if (!(constant(places) instanceof Value.Int(long count))) {
            // For a DECIMAL the places are NULL, so the method is never called.
            String method = switch (mode) {
                case DOWN -> "truncateInteger";
                case HALF_EVEN -> "roundIntegerEven";
                default -> "roundInteger";
            };
            return Implementation.of(ExactArithmetic.class, method, number, places)
                    .withConstant(domain)
                    .failingIf(true);
        }
        Rescaling rescaling = Rescaling.toPlaces(number.type().scale(), count, mode, domain);
        return Implementation.of(ExactArithmetic.class, "round", number)
                .withConstant(rescaling)
                .withShortcut("roundUnchecked", bounds -> rescaling.prove(bounds[0]))
                .failingIf(count < 0);
    }

    /// The value of an integer literal, even under the cast that gives it a parameter's type.
    private static @Nullable Value constant(Expr expression) {
        Expr bare =
                expression instanceof Expr.Cast cast && cast.argument().type().isInteger()
                        ? cast.argument()
                        : expression;
        return bare instanceof Expr.Literal literal ? literal.value() : null;
    }

    private static Implementation checked(Expr.Call call, String method, Proof proof) {
        List<Expr> arguments = new ArrayList<>(2);
        for (Expr argument : call.arguments()) {
            arguments.add(Implementation.widened(argument));
        }
        Domain domain = Domain.of(call.type());
        return Implementation.of(ExactArithmetic.class, method, arguments)
                .withConstant(domain)
                .withShortcut(method + "Unchecked", bounds -> domain.range().admit(proof.resultBounds(bounds)));
    }

    private static boolean sumCanOverflow(Expr.Call call) {
        return call.type().isInteger()
                || Math.max(precision(call, 0), precision(call, 1))
                        >= call.type().precision();
    }

    private static int precision(Expr.Call call, int argument) {
        return call.arguments().get(argument).type().precision();
    }

    private static boolean hasSafeDivisor(Expr.Call call) {
        return constant(call.arguments().getLast()) instanceof Value.Int(long divisor) && divisor > 0;
    }

    private static @Nullable Range magnitude(Range values) {
        Range both = values.symmetric();
        return both == null ? null : new Range(0, both.max());
    }

    private static @Nullable Range quotient(Range dividend, Range divisor) {
        if (divisor.min() > 0) {
            return new Range(Math.min(0, dividend.min() / divisor.min()), Math.max(0, dividend.max() / divisor.min()));
        }
        return divisor.max() < 0 ? dividend.symmetric() : null;
    }

    private static @Nullable Range rest(Range dividend, Range divisor) {
        Range size = magnitude(divisor);
        if (divisor.contains(0) || size == null) {
            return null;
        }
        long largest = size.max() - 1;
        return new Range(Math.clamp(dividend.min(), -largest, 0), Math.clamp(dividend.max(), 0, largest));
    }
}
