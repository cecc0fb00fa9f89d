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

    /// The greatest power of ten that a double holds exactly.
    static final int MAX_EXACT_SCALE = 22;

    /// The bits of a double's significand that a float lacks.
    private static final long BELOW_FLOAT = (1L << 29) - 1;

    private static final double SLACK = 1e-9;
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

    /// The nearest double. One division gives it when both of its operands are exact.
    public static double exactToDouble(long high, long low, long scale) {
        if (scale == 0) {
            return Int128.toDouble(high, low);
        }
        if (!Int128.fitsLong(high, low) || scale > MAX_EXACT_SCALE) {
            return decimal(high, low, scale).doubleValue();
        }
        double unit = POWERS_OF_TEN[(int) scale];
        double rounded = (double) low;
        double quotient = rounded / unit;
        if (EXACT_IN_DOUBLE.contains(low)) {
            return quotient;
        }
        // The correction is nearly exact, so it decides the rounding unless the value is all but halfway.
        double correction = (Math.fma(-quotient, unit, rounded) + (double) (low - (long) rounded)) / unit;
        double result = quotient + correction * (1 + SLACK);
        return result == quotient + correction * (1 - SLACK) && rounded < 0x1p63
                ? result
                : decimal(high, low, scale).doubleValue();
    }

    public static double smallToDouble(long value, long scale) {
        return (double) value / POWERS_OF_TEN[(int) scale];
    }

    public static double integerToDouble(long value, long scale) {
        return (double) value;
    }

    public static double exactToFloat(long high, long low, long scale) {
        double near = exactToDouble(high, low, scale);
        boolean halfway = (Double.doubleToRawLongBits(near) & BELOW_FLOAT) == (BELOW_FLOAT + 1) / 2;
        return halfway || (near != 0 && Math.abs(near) < Float.MIN_NORMAL)
                ? decimal(high, low, scale).floatValue()
                : (float) near;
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

    private static BigDecimal decimal(long high, long low, long scale) {
        return new BigDecimal(Int128.toBigInteger(high, low), (int) scale);
    }
}
