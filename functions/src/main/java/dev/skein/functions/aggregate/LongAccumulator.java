package dev.skein.functions.aggregate;

import dev.skein.core.vector.Words;
import java.math.BigInteger;

/// A fixed-point number wide enough to add any doubles without error, in units of 2^-1074.
final class LongAccumulator {
    private static final int DIGIT_BITS = 32;
    private static final long DIGIT_MASK = 0xFFFF_FFFFL;
    private static final int DIGITS = 67;
    static final int BYTES = 8 * (DIGITS + 1);

    /// Base 2^32, least significant first. Each has room for 2^30 additions before its carry must move on.
    private final long[] digits = new long[DIGITS];

    private int additions;
    /// The sum of the infinities and NaNs.
    private double nonFinite;

    void add(double value) {
        if (!Double.isFinite(value)) {
            nonFinite += value;
            return;
        }
        long bits = Double.doubleToRawLongBits(value);
        int exponent = (int) (bits >>> 52) & 0x7FF;
        long mantissa = (bits & ((1L << 52) - 1)) | (exponent == 0 ? 0 : 1L << 52);
        int position = Math.max(exponent - 1, 0);
        int digit = position / DIGIT_BITS;
        int shift = position % DIGIT_BITS;
        long sign = bits < 0 ? -1 : 1;
        long upper = mantissa >>> (DIGIT_BITS - shift);
        digits[digit] += sign * ((mantissa << shift) & DIGIT_MASK);
        digits[digit + 1] += sign * (upper & DIGIT_MASK);
        digits[digit + 2] += sign * (upper >>> DIGIT_BITS);
        if (++additions == 1 << 30) {
            moveCarries();
        }
    }

    /// Adds what [#write] wrote.
    void add(byte[] data, int start) {
        for (int digit = 0; digit < DIGITS; digit++) {
            digits[digit] += Words.get(data, start + 8 * digit);
        }
        nonFinite += Double.longBitsToDouble(Words.get(data, start + 8 * DIGITS));
        moveCarries();
    }

    void write(byte[] data, int start) {
        moveCarries();
        for (int digit = 0; digit < DIGITS; digit++) {
            Words.set(data, start + 8 * digit, digits[digit]);
        }
        Words.set(data, start + 8 * DIGITS, Double.doubleToRawLongBits(nonFinite));
    }

    boolean isFinite() {
        return nonFinite == 0;
    }

    Exact exact() {
        int lowest = 0;
        while (lowest < DIGITS - 1 && digits[lowest] == 0) {
            lowest++;
        }
        BigInteger total = BigInteger.ZERO;
        for (int digit = DIGITS - 1; digit >= lowest; digit--) {
            total = total.shiftLeft(DIGIT_BITS).add(BigInteger.valueOf(digits[digit]));
        }
        return new Exact(total, DIGIT_BITS * lowest - 1074);
    }

    double round() {
        return isFinite() ? exact().over(Exact.of(1)) : nonFinite;
    }

    private void moveCarries() {
        for (int digit = 0; digit < DIGITS - 1; digit++) {
            digits[digit + 1] += digits[digit] >> DIGIT_BITS;
            digits[digit] &= DIGIT_MASK;
        }
        additions = 0;
    }
}
