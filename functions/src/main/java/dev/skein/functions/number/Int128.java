package dev.skein.functions.number;

import dev.skein.core.type.Type;
import java.math.BigInteger;

/// Signed 128-bit integers as a high and a low word. The low word of a sum, difference or product is that of the low
/// words. Only the conversions to and from `BigInteger` allocate.
public final class Int128 {
    private static final long[] POWER_HIGH = new long[Type.MAX_PRECISION + 1];
    private static final long[] POWER_LOW = new long[Type.MAX_PRECISION + 1];

    static {
        POWER_LOW[0] = 1;
        for (int i = 1; i <= Type.MAX_PRECISION; i++) {
            POWER_HIGH[i] = multiplyHigh(POWER_HIGH[i - 1], POWER_LOW[i - 1], 0, 10);
            POWER_LOW[i] = POWER_LOW[i - 1] * 10;
        }
    }

    private Int128() {}

    public static long powerOfTenHigh(int exponent) {
        return POWER_HIGH[exponent];
    }

    /// The whole power, for exponents up to 18.
    public static long powerOfTenLow(int exponent) {
        return POWER_LOW[exponent];
    }

    public static boolean fitsLong(long high, long low) {
        return high == low >> 63;
    }

    public static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh == rightHigh ? Long.compareUnsigned(leftLow, rightLow) : Long.compare(leftHigh, rightHigh);
    }

    /// Whether the value has at most `precision` decimal digits.
    public static boolean fitsPrecision(long high, long low, int precision) {
        long magnitudeHigh = magnitudeHigh(high, low);
        return magnitudeHigh >= 0
                && compare(magnitudeHigh, magnitudeLow(high, low), POWER_HIGH[precision], POWER_LOW[precision]) < 0;
    }

    public static long addHigh(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        long carry = ((leftLow & rightLow) | ((leftLow | rightLow) & ~(leftLow + rightLow))) >>> 63;
        return leftHigh + rightHigh + carry;
    }

    public static long subtractHigh(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        long borrow = ((~leftLow & rightLow) | (~(leftLow ^ rightLow) & (leftLow - rightLow))) >>> 63;
        return leftHigh - rightHigh - borrow;
    }

    public static long negateHigh(long high, long low) {
        return low == 0 ? -high : ~high;
    }

    public static long multiplyHigh(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return Math.unsignedMultiplyHigh(leftLow, rightLow) + leftHigh * rightLow + leftLow * rightHigh;
    }

    public static boolean multiplyOverflows(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        if (fitsLong(leftHigh, leftLow) && fitsLong(rightHigh, rightLow)) {
            return false;
        }
        // The wrapped product is off by a multiple of 2^128, which an estimate in doubles cannot miss.
        double estimate = toDouble(leftHigh, leftLow) * toDouble(rightHigh, rightLow);
        double wrapped = toDouble(multiplyHigh(leftHigh, leftLow, rightHigh, rightLow), leftLow * rightLow);
        return Math.abs(estimate - wrapped) > 0x1p126;
    }

    /// The nearest double.
    public static double toDouble(long high, long low) {
        if (fitsLong(high, low)) {
            return (double) low;
        }
        long magnitudeHigh = magnitudeHigh(high, low);
        long magnitudeLow = magnitudeLow(high, low);
        // Keeps the top 63 bits, and records in the last of them whether any that were dropped was set.
        int dropped = Long.SIZE + 1 - Long.numberOfLeadingZeros(magnitudeHigh);
        long top = dropped < Long.SIZE
                ? (magnitudeHigh << -dropped) | (magnitudeLow >>> dropped)
                : magnitudeHigh >>> (dropped - Long.SIZE);
        long lost = dropped < Long.SIZE ? magnitudeLow << -dropped : magnitudeLow;
        double magnitude = Math.scalb((double) (top | (lost == 0 ? 0 : 1)), dropped);
        return high < 0 ? -magnitude : magnitude;
    }

    public static BigInteger toBigInteger(long high, long low) {
        // Read as signed, a low word with its top bit set is 2^64 too small.
        return BigInteger.valueOf(high)
                .add(BigInteger.valueOf(low >>> 63))
                .shiftLeft(Long.SIZE)
                .add(BigInteger.valueOf(low));
    }

    public static long high(BigInteger value) {
        return value.shiftRight(Long.SIZE).longValue();
    }

    private static long magnitudeHigh(long high, long low) {
        return high < 0 ? negateHigh(high, low) : high;
    }

    private static long magnitudeLow(long high, long low) {
        return high < 0 ? -low : low;
    }
}
