package dev.skein.functions.number;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Argument;
import dev.skein.functions.Signature;
import java.util.List;

/// DuckDB's result types for arithmetic on decimals.
final class DecimalTypes {
    private DecimalTypes() {}

    static Signature sum(Signature proposed) {
        int scale = scale(proposed);
        int precision = Math.min(digits(proposed) + scale + 1, Type.MAX_PRECISION);
        return aligned(proposed, Type.decimal(precision, scale));
    }

    static Signature remainder(Signature proposed) {
        int scale = scale(proposed);
        int precision = digits(proposed) + scale;
        return precision > Type.MAX_PRECISION
                ? returning(proposed, Type.DOUBLE)
                : aligned(proposed, Type.decimal(precision, scale));
    }

    static Signature product(Signature proposed) {
        Type left = proposed.parameters().getFirst();
        Type right = proposed.parameters().getLast();
        int scale = left.scale() + right.scale();
        if (scale > Type.MAX_PRECISION) {
            throw new SkeinException(
                    ErrorCode.OVERFLOW,
                    "The product of %s and %s needs more than 38 decimal places. Cast an operand to DOUBLE"
                            .formatted(left, right));
        }
        boolean narrow = Math.max(left.precision(), right.precision()) <= Type.MAX_LONG_PRECISION
                && scale < Type.MAX_LONG_PRECISION;
        int limit = narrow ? Type.MAX_LONG_PRECISION : Type.MAX_PRECISION;
        return returning(proposed, Type.decimal(Math.min(left.precision() + right.precision(), limit), scale));
    }

    static Signature unchanged(Signature proposed) {
        return returning(proposed, proposed.parameters().getFirst());
    }

    /// For a function that rounds to whole numbers, or to the places that its second argument gives.
    static Signature rounded(Signature proposed, List<Argument> arguments) {
        Type type = proposed.parameters().getFirst();
        Value places =
                arguments.size() == 1 ? new Value.Int(0) : arguments.getLast().literal();
        if (places instanceof Value.Int(long count)) {
            // Without places to give up, rounding 99 to 100 takes one more digit.
            boolean carries =
                    count < 0 && count >= -type.precision() && !proposed.name().equals("trunc");
            int carry = carries && type.scale() == 0 && type.precision() < Type.MAX_PRECISION ? 1 : 0;
            return returning(proposed, Type.decimal(type.precision() + carry, Math.clamp(count, 0, type.scale())));
        }
        if (places instanceof Value.Null || arguments.getLast().type().equals(Type.NULL)) {
            return unchanged(proposed);
        }
        throw new SkeinException(
                ErrorCode.UNSUPPORTED,
                proposed.name() + " of a DECIMAL needs its number of places as a literal. Or cast it to DOUBLE");
    }

    private static Signature returning(Signature proposed, Type result) {
        return new Signature(proposed.name(), proposed.parameters(), result);
    }

    private static Signature aligned(Signature proposed, Type result) {
        List<Type> parameters = proposed.parameters().stream()
                .map(type -> Type.decimal(
                        Math.min(type.precision() - type.scale() + result.scale(), Type.MAX_PRECISION), result.scale()))
                .toList();
        return new Signature(proposed.name(), parameters, result);
    }

    private static int scale(Signature call) {
        return Math.max(
                call.parameters().getFirst().scale(),
                call.parameters().getLast().scale());
    }

    private static int digits(Signature call) {
        Type left = call.parameters().getFirst();
        Type right = call.parameters().getLast();
        return Math.max(left.precision() - left.scale(), right.precision() - right.scale());
    }
}
