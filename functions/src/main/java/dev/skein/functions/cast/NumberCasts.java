package dev.skein.functions.cast;

import dev.skein.core.type.Type;
import dev.skein.functions.define.Domain;
import dev.skein.functions.define.Range;
import dev.skein.functions.define.Result;
import dev.skein.functions.number.Int128;
import dev.skein.functions.number.RealArithmetic;
import dev.skein.functions.number.Rescaling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.IntStream;

/// Casts among numbers and booleans.
public final class NumberCasts {
    static final Range EXACT_IN_DOUBLE = new Range(-(1L << 53), 1L << 53);

    private static final Range EXACT_IN_FLOAT = new Range(-(1L << 24), 1L << 24);
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, Type.MAX_PRECISION)
            .mapToDouble(exponent -> Int128.toDouble(Int128.powerOfTenHigh(exponent), Int128.powerOfTenLow(exponent)))
            .toArray();

    private NumberCasts() {}

    public static void rescale(long high, long low, Rescaling rescaling, Result out) {
        if (!rescaling.apply(high, low, out)) {
            out.setNull();
        }
    }

    public static long scaleUp(long value, Rescaling rescaling) {
        return rescaling.appendUnchecked(value);
    }

    public static long scaleDown(long value, Rescaling rescaling) {
        return rescaling.applyUnchecked(value);
    }

    public static boolean exactToBoolean(long high, long low) {
        return (high | low) != 0;
    }

    /// A value too long for a double is converted as DuckDB converts it: the whole part and the fraction apart.
    public static double exactToDouble(long high, long low, long scale) {
        if (scale == 0 || (Int128.fitsLong(high, low) && EXACT_IN_DOUBLE.contains(low))) {
            return Int128.toDouble(high, low) / POWERS_OF_TEN[(int) scale];
        }
        if (Int128.fitsLong(high, low) && scale <= Type.MAX_LONG_PRECISION) {
            long unit = Int128.powerOfTenLow((int) scale);
            long whole = low / unit;
            return (double) whole + smallToDouble(low % unit, scale);
        }
        BigInteger[] parts = split(high, low, scale);
        return parts[0].doubleValue() + parts[1].doubleValue() / POWERS_OF_TEN[(int) scale];
    }

    public static double smallToDouble(long value, long scale) {
        return (double) value / POWERS_OF_TEN[(int) scale];
    }

    public static double integerToDouble(long value, long scale) {
        return (double) value;
    }

    public static double exactToFloat(long high, long low, long scale) {
        float unit = (float) POWERS_OF_TEN[(int) scale];
        if (Int128.fitsLong(high, low) && (scale == 0 || EXACT_IN_FLOAT.contains(low))) {
            return (float) low / unit;
        }
        BigInteger[] parts = split(high, low, scale);
        return parts[0].floatValue() + parts[1].floatValue() / unit;
    }

    public static boolean realToBoolean(double value) {
        return value != 0;
    }

    public static double realToFloat(double value, Result out) {
        float narrow = (float) value;
        return Float.isInfinite(narrow) && Double.isFinite(value) ? (double) out.setNull() : narrow;
    }

    /// A half goes to the even integer, but away from zero in a DECIMAL.
    public static void realToExact(double value, Domain domain, Result out) {
        Type type = domain.type();
        double whole = type.isDecimal() ? RealArithmetic.round(value * POWERS_OF_TEN[type.scale()]) : Math.rint(value);
        if (Math.abs(whole) < 0x1p63) {
            write((long) whole >> 63, (long) whole, domain, out);
        } else if (Math.abs(whole) < 0x1p127) {
            write(new BigDecimal(whole).toBigInteger(), domain, out);
        } else {
            out.setNull();
        }
    }

    static double powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    static void write(BigInteger value, Domain domain, Result out) {
        if (value.bitLength() > 127) {
            out.setNull();
        } else {
            write(Int128.high(value), value.longValue(), domain, out);
        }
    }

    static void write(long high, long low, Domain domain, Result out) {
        if (domain.contains(high, low)) {
            out.integer(high, low);
        } else {
            out.setNull();
        }
    }

    private static BigInteger[] split(long high, long low, long scale) {
        return Int128.toBigInteger(high, low).divideAndRemainder(BigInteger.TEN.pow((int) scale));
    }
}
