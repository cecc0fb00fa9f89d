package dev.skein.functions.number;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.functions.define.Domain;
import dev.skein.functions.define.Result;
import java.math.BigInteger;
import java.math.RoundingMode;

/// Arithmetic on integers and unscaled decimals. Each operation has a checked form in 128 bits, which serves every
/// type, and a 64-bit shortcut for batches whose bounds rule out overflow.
public final class ExactArithmetic {
    private ExactArithmetic() {}

    public static void add(long leftHigh, long leftLow, long rightHigh, long rightLow, Domain domain, Result out) {
        long high = Int128.addHigh(leftHigh, leftLow, rightHigh, rightLow);
        boolean wrapped = ((leftHigh ^ high) & (rightHigh ^ high)) < 0;
        finish(high, leftLow + rightLow, wrapped, "addition", domain, out);
    }

    public static long addUnchecked(long left, long right) {
        return left + right;
    }

    public static void subtract(long leftHigh, long leftLow, long rightHigh, long rightLow, Domain domain, Result out) {
        long high = Int128.subtractHigh(leftHigh, leftLow, rightHigh, rightLow);
        boolean wrapped = ((leftHigh ^ rightHigh) & (leftHigh ^ high)) < 0;
        finish(high, leftLow - rightLow, wrapped, "subtraction", domain, out);
    }

    public static long subtractUnchecked(long left, long right) {
        return left - right;
    }

    public static void multiply(long leftHigh, long leftLow, long rightHigh, long rightLow, Domain domain, Result out) {
        long high = Int128.multiplyHigh(leftHigh, leftLow, rightHigh, rightLow);
        boolean wrapped = Int128.multiplyOverflows(leftHigh, leftLow, rightHigh, rightLow);
        finish(high, leftLow * rightLow, wrapped, "multiplication", domain, out);
    }

    public static long multiplyUnchecked(long left, long right) {
        return left * right;
    }

    public static void divide(long leftHigh, long leftLow, long rightHigh, long rightLow, Domain domain, Result out) {
        if (dividesIn64Bits(leftHigh, leftLow, rightHigh, rightLow)) {
            long quotient = leftLow / rightLow;
            finish(quotient >> 63, quotient, false, "division", domain, out);
            return;
        }
        BigInteger quotient = Int128.toBigInteger(leftHigh, leftLow).divide(Int128.toBigInteger(rightHigh, rightLow));
        finish(Int128.high(quotient), quotient.longValue(), quotient.bitLength() > 127, "division", domain, out);
    }

    /// The divisor is 0 only in a NULL row.
    public static long divideUnchecked(long left, long right) {
        return right == 0 ? 0 : left / right;
    }

    public static void remainder(long leftHigh, long leftLow, long rightHigh, long rightLow, Result out) {
        if (dividesIn64Bits(leftHigh, leftLow, rightHigh, rightLow)) {
            long rest = leftLow % rightLow;
            out.integer(rest >> 63, rest);
            return;
        }
        BigInteger rest = Int128.toBigInteger(leftHigh, leftLow).remainder(Int128.toBigInteger(rightHigh, rightLow));
        out.integer(Int128.high(rest), rest.longValue());
    }

    public static long remainderUnchecked(long left, long right) {
        return right == 0 ? 0 : left % right;
    }

    public static void negate(long high, long low, Domain domain, Result out) {
        long negated = Int128.negateHigh(high, low);
        finish(negated, -low, (high & negated) < 0, "negation", domain, out);
    }

    public static long negateUnchecked(long value) {
        return -value;
    }

    public static void abs(long high, long low, Domain domain, Result out) {
        if (high < 0) {
            negate(high, low, domain, out);
        } else {
            out.integer(high, low);
        }
    }

    public static long absUnchecked(long value) {
        return Math.abs(value);
    }

    public static long sign(long high, long low) {
        return Integer.signum(Int128.compare(high, low, 0, 0));
    }

    public static void round(long high, long low, Rescaling rescaling, Result out) {
        if (!rescaling.apply(high, low, out)) {
            throw overflow("rounding", rescaling.target());
        }
    }

    public static long roundUnchecked(long value, Rescaling rescaling) {
        return rescaling.applyUnchecked(value);
    }

    public static void roundInteger(long high, long low, long places, Domain domain, Result out) {
        round(high, low, Rescaling.toPlaces(0, places, RoundingMode.HALF_UP, domain), out);
    }

    public static void roundIntegerEven(long high, long low, long places, Domain domain, Result out) {
        round(high, low, Rescaling.toPlaces(0, places, RoundingMode.HALF_EVEN, domain), out);
    }

    public static void truncateInteger(long high, long low, long places, Domain domain, Result out) {
        round(high, low, Rescaling.toPlaces(0, places, RoundingMode.DOWN, domain), out);
    }

    static SkeinException divisionByZero() {
        return new SkeinException(ErrorCode.INVALID_INPUT, "Division by zero. For NULL, divide by NULLIF(divisor, 0)");
    }

    private static boolean dividesIn64Bits(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        if ((rightHigh | rightLow) == 0) {
            throw divisionByZero();
        }
        return Int128.fitsLong(leftHigh, leftLow) && Int128.fitsLong(rightHigh, rightLow) && leftLow != Long.MIN_VALUE;
    }

    private static void finish(long high, long low, boolean wrapped, String operation, Domain domain, Result out) {
        if (wrapped || !domain.contains(high, low)) {
            throw overflow(operation, domain);
        }
        out.integer(high, low);
    }

    private static SkeinException overflow(String operation, Domain domain) {
        return new SkeinException(
                ErrorCode.OVERFLOW,
                "Overflow in %s: the result does not fit in %s. Cast an operand to a wider type"
                        .formatted(operation, domain.type()));
    }
}
