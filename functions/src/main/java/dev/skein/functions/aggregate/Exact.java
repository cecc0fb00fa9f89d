package dev.skein.functions.aggregate;

import java.math.BigInteger;

/// The number `mantissa * 2^exponent`, for the last steps that must not round before their end.
record Exact(BigInteger mantissa, int exponent) {
    private static final int LEAST_EXPONENT = -1074;
    private static final int PRECISION = 53;

    static Exact of(long value) {
        return new Exact(BigInteger.valueOf(value), 0);
    }

    /// `value` is finite.
    static Exact of(double value) {
        int exponent = value == 0 ? 0 : Math.getExponent(value) - PRECISION + 1;
        return new Exact(BigInteger.valueOf((long) Math.scalb(value, -exponent)), exponent);
    }

    Exact plus(Exact other) {
        int least = Math.min(exponent, other.exponent);
        return new Exact(
                mantissa.shiftLeft(exponent - least).add(other.mantissa.shiftLeft(other.exponent - least)), least);
    }

    Exact minus(Exact other) {
        return plus(new Exact(other.mantissa.negate(), other.exponent));
    }

    Exact times(Exact other) {
        return new Exact(mantissa.multiply(other.mantissa), exponent + other.exponent);
    }

    Exact times(long factor) {
        return times(of(factor));
    }

    int signum() {
        return mantissa.signum();
    }

    /// The double nearest to the quotient, or NaN if the divisor is zero.
    double over(Exact divisor) {
        if (divisor.signum() == 0 || signum() == 0) {
            return divisor.signum() == 0 ? Double.NaN : 0;
        }
        BigInteger top = mantissa.abs();
        BigInteger bottom = divisor.mantissa.abs();
        int shift = Math.max(0, PRECISION + 3 + bottom.bitLength() - top.bitLength());
        BigInteger[] division = top.shiftLeft(shift).divideAndRemainder(bottom);
        BigInteger quotient = division[0];
        int unit = exponent - divisor.exponent - shift;
        int dropped = Math.max(quotient.bitLength() - PRECISION, LEAST_EXPONENT - unit);
        long kept = quotient.shiftRight(dropped).longValue();
        boolean beyondHalf = division[1].signum() != 0 || quotient.getLowestSetBit() < dropped - 1;
        if (quotient.testBit(dropped - 1) && (beyondHalf || (kept & 1) == 1)) {
            kept++;
        }
        return signum() * divisor.signum() * Math.scalb((double) kept, unit + dropped);
    }
}
