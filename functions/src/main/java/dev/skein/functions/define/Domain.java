package dev.skein.functions.define;

import dev.skein.core.type.Type;
import dev.skein.functions.number.Int128;
import java.math.BigInteger;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The unscaled values that an exact type (BOOLEAN, an integer or a DECIMAL) can hold.
///
/// @param range those of them that fit in 64 bits
public record Domain(Type type, long minHigh, long minLow, long maxHigh, long maxLow, Range range) {
    private static final Map<Type, Domain> KNOWN = new ConcurrentHashMap<>();

    public static boolean isExact(Type type) {
        return type.isInteger() || type.isDecimal() || type.kind() == Type.Kind.BOOLEAN;
    }

    public static Domain of(Type type) {
        return KNOWN.computeIfAbsent(type, Domain::compute);
    }

    /// The DECIMAL that stands for an exact type in decimal arithmetic.
    public static Type asDecimal(Type type) {
        return switch (type.kind()) {
            case DECIMAL -> type;
            case TINYINT, UTINYINT -> Type.decimal(3, 0);
            case SMALLINT, USMALLINT -> Type.decimal(5, 0);
            case INTEGER, UINTEGER -> Type.decimal(10, 0);
            case BIGINT -> Type.decimal(19, 0);
            case UBIGINT -> Type.decimal(20, 0);
            case HUGEINT -> Type.decimal(Type.MAX_PRECISION, 0);
            default -> Type.decimal(1, 0);
        };
    }

    public boolean contains(long high, long low) {
        if (high == low >> 63) {
            return range.contains(low);
        }
        return Int128.compare(high, low, minHigh, minLow) >= 0 && Int128.compare(high, low, maxHigh, maxLow) <= 0;
    }

    public boolean contains(Domain other) {
        return contains(other.minHigh, other.minLow) && contains(other.maxHigh, other.maxLow);
    }

    private static Domain compute(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> unsigned(type, 1);
            case TINYINT -> signed(type, 8);
            case SMALLINT -> signed(type, 16);
            case INTEGER -> signed(type, 32);
            case BIGINT -> signed(type, 64);
            case HUGEINT -> signed(type, 128);
            case UTINYINT -> unsigned(type, 8);
            case USMALLINT -> unsigned(type, 16);
            case UINTEGER -> unsigned(type, 32);
            case UBIGINT -> unsigned(type, 64);
            case DECIMAL -> {
                BigInteger max = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
                yield between(type, max.negate(), max);
            }
            default -> throw new IllegalArgumentException(type + " is not exact");
        };
    }

    private static Domain signed(Type type, int bits) {
        BigInteger min = BigInteger.ONE.shiftLeft(bits - 1).negate();
        return between(type, min, min.not());
    }

    private static Domain unsigned(Type type, int bits) {
        return between(type, BigInteger.ZERO, BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
    }

    private static Domain between(Type type, BigInteger min, BigInteger max) {
        var range = new Range(
                min.bitLength() < Long.SIZE ? min.longValue() : Long.MIN_VALUE,
                max.bitLength() < Long.SIZE ? max.longValue() : Long.MAX_VALUE);
        return new Domain(type, Int128.high(min), min.longValue(), Int128.high(max), max.longValue(), range);
    }
}
