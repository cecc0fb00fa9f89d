package dev.skein.planner.optimize.scalar;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/// Constants as numbers of unlimited precision, and the ranges of the exact types.
public final class ExactNumbers {
    private static final BigInteger LOW_WORD =
            BigInteger.ONE.shiftLeft(Long.SIZE).subtract(BigInteger.ONE);

    private ExactNumbers() {}

    /// Null for a value that is no finite number. `scale` applies to integers.
    public static @Nullable BigDecimal of(Value value, int scale) {
        return switch (value) {
            case Value.Int(long number) -> BigDecimal.valueOf(number, scale);
            case Value.Wide(long high, long low) ->
                new BigDecimal(
                        BigInteger.valueOf(high)
                                .shiftLeft(Long.SIZE)
                                .add(BigInteger.valueOf(low).and(LOW_WORD)),
                        scale);
            case Value.Real(double number) -> Double.isFinite(number) ? new BigDecimal(number) : null;
            case Value.Null _, Value.Bytes _ -> null;
        };
    }

    static boolean isExact(Type type) {
        return type.isInteger() || type.isDecimal();
    }

    /// The most digits that a value of an integer type has.
    static int digits(Type type) {
        return (int) Math.ceil(bits(type) * Math.log10(2));
    }

    static boolean fits(BigInteger unscaled, Type type) {
        if (type.isDecimal()) {
            return unscaled.abs().compareTo(BigInteger.TEN.pow(type.precision())) < 0;
        }
        // The signed types are those with an odd number of value bits.
        return unscaled.bitLength() <= bits(type) && (unscaled.signum() >= 0 || bits(type) % 2 == 1);
    }

    private static int bits(Type type) {
        return switch (type.kind()) {
            case TINYINT -> 7;
            case UTINYINT -> 8;
            case SMALLINT -> 15;
            case USMALLINT -> 16;
            case INTEGER -> 31;
            case UINTEGER -> 32;
            case BIGINT -> 63;
            case UBIGINT -> 64;
            default -> 127;
        };
    }
}
