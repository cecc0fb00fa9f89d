package dev.skein.functions.number;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.FLOAT;
import static dev.skein.core.type.Type.HUGEINT;
import static dev.skein.core.type.Type.INTEGER;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Result;
import java.math.BigInteger;
import java.util.List;

/// Hyperbolic and gamma functions, number theory, and the rarer kinds of rounding.
public final class SpecialFunctions {
    private static final double LN_2 = Math.log(2);
    private static final double HALF_LN_2_PI = 0.5 * Math.log(2 * Math.PI);
    private static final double HUGE = 0x1p28;
    private static final int MAX_FACTORIAL = 170;

    /// From here on, the terms of Stirling's series that are left out fall below the last bit.
    private static final int STIRLING_FROM = 15;

    private SpecialFunctions() {}

    public static Family functions() {
        var family = new Family("More on numbers", SpecialFunctions.class);
        for (String name : List.of("sinh", "cosh", "tanh")) {
            family.define(name, "The hyperbolic `" + name.substring(0, 3) + "`")
                    .custom(call -> Implementation.of(Math.class, name, call.arguments()), DOUBLE, DOUBLE);
            family.define("a" + name, "The inverse of `" + name + "`").method("a" + name, DOUBLE, DOUBLE);
        }
        family.define("cot", "The cotangent").method("cot", DOUBLE, DOUBLE);
        family.define("gamma", "The gamma function").method("gamma", DOUBLE, DOUBLE);
        family.define("lgamma", "The logarithm of its magnitude").method("logGamma", DOUBLE, DOUBLE);
        family.define("even", "Rounds away from zero to an even number").method("even", DOUBLE, DOUBLE);
        family.define("signbit", "Whether the sign bit is set").method("signBit", BOOLEAN, DOUBLE);
        family.define("nextafter", "The next number in the direction of the second")
                .method("nextDouble", DOUBLE, DOUBLE, DOUBLE)
                .method("nextFloat", FLOAT, FLOAT, FLOAT);
        family.define("fdiv", "Division that rounds down")
                .method("floorDivide", DOUBLE, DOUBLE, DOUBLE)
                .method("floorDivideFloats", FLOAT, FLOAT, FLOAT);
        family.define("fmod", "The remainder of `fdiv`")
                .method("floorRemainder", DOUBLE, DOUBLE, DOUBLE)
                .method("floorRemainderFloats", FLOAT, FLOAT, FLOAT);
        family.define("factorial", "The product of 1 to n; also `n!`").method("factorial", CAN_FAIL, HUGEINT, INTEGER);
        family.define("binom", "The ways to choose k of n").method("binomial", CAN_FAIL, HUGEINT, INTEGER, INTEGER);
        family.define("gcd greatest_common_divisor", "The greatest common divisor")
                .method("gcd", CAN_FAIL, BIGINT, BIGINT, BIGINT)
                .method("gcdWide", CAN_FAIL, HUGEINT, HUGEINT, HUGEINT);
        family.define("lcm least_common_multiple", "The least common multiple")
                .method("lcm", CAN_FAIL, BIGINT, BIGINT, BIGINT)
                .method("lcmWide", CAN_FAIL, HUGEINT, HUGEINT, HUGEINT);
        return family;
    }

    public static double asinh(double value) {
        double size = Math.abs(value);
        double square = size * size;
        return Math.copySign(
                size > HUGE ? Math.log(size) + LN_2 : Math.log1p(size + square / (1 + Math.sqrt(1 + square))), value);
    }

    public static double acosh(double value) {
        double excess = value - 1;
        if (excess < 0) {
            return Double.NaN;
        }
        return value > HUGE ? Math.log(value) + LN_2 : Math.log1p(excess + Math.sqrt(2 * excess + excess * excess));
    }

    public static double atanh(double value) {
        double size = Math.abs(value);
        return Math.copySign(0.5 * Math.log1p(2 * size / (1 - size)), value);
    }

    public static double cot(double value) {
        return 1 / Math.tan(value);
    }

    public static double gamma(double value) {
        boolean whole = value == Math.rint(value);
        if (value <= 0) {
            return value == 0 ? 1 / value : whole ? Double.NaN : Math.PI / (sinOfPiTimes(value) * gamma(1 - value));
        }
        if (value > MAX_FACTORIAL + 2) {
            return Double.POSITIVE_INFINITY;
        }
        if (whole) {
            return product(1, (long) value - 1).doubleValue();
        }
        double shifted = value;
        double divisor = 1;
        for (; shifted < STIRLING_FROM; shifted++) {
            divisor *= shifted;
        }
        double root = Math.pow(shifted, shifted / 2 - 0.25);
        return root * Math.exp(-shifted) * root * Math.exp(HALF_LN_2_PI + stirling(shifted)) / divisor;
    }

    public static double logGamma(double value) {
        if (Double.isInfinite(value) || (value <= 0 && value == Math.rint(value))) {
            return Double.POSITIVE_INFINITY;
        }
        if (Math.abs(value) < Double.MIN_NORMAL) {
            return -Math.log(Math.abs(value));
        }
        if (value < 0) {
            return Math.log(Math.PI / Math.abs(sinOfPiTimes(value))) - logGamma(1 - value);
        }
        return value < MAX_FACTORIAL
                ? Math.log(gamma(value))
                : (value - 0.5) * Math.log(value) - value + HALF_LN_2_PI + stirling(value);
    }

    public static double even(double value) {
        return Math.copySign(2 * Math.ceil(Math.ceil(Math.abs(value)) / 2), value);
    }

    public static boolean signBit(double value) {
        return Double.doubleToRawLongBits(value) < 0;
    }

    public static double nextDouble(double value, double direction) {
        return Math.nextAfter(value, direction);
    }

    public static double nextFloat(double value, double direction) {
        return Math.nextAfter((float) value, direction);
    }

    public static double floorDivide(double left, double right) {
        return Math.floor(left / right);
    }

    public static double floorRemainder(double left, double right) {
        return left - right * floorDivide(left, right);
    }

    public static double floorDivideFloats(double left, double right) {
        return Math.floor((float) (left / right));
    }

    public static double floorRemainderFloats(double left, double right) {
        return (float) left - (float) (right * floorDivideFloats(left, right));
    }

    public static void factorial(long count, Result out) {
        requireNatural(count);
        write(product(1, Math.min(count, MAX_FACTORIAL)), out);
    }

    public static void binomial(long all, long chosen, Result out) {
        requireNatural(Math.min(all, chosen));
        long fewer = Math.min(Math.min(chosen, all - chosen), MAX_FACTORIAL);
        write(fewer < 0 ? BigInteger.ZERO : product(all - fewer + 1, all).divide(product(1, fewer)), out);
    }

    public static long gcd(long left, long right) {
        return magnitude(signedGcd(left, right));
    }

    public static long lcm(long left, long right) {
        long factor = left == 0 ? 0 : left / signedGcd(left, right);
        if (!Int128.fitsLong(Math.multiplyHigh(factor, right), factor * right)) {
            throw Calls.overflow(BIGINT);
        }
        return magnitude(factor * right);
    }

    public static void gcdWide(long leftHigh, long leftLow, long rightHigh, long rightLow, Result out) {
        write(Int128.toBigInteger(leftHigh, leftLow).gcd(Int128.toBigInteger(rightHigh, rightLow)), out);
    }

    public static void lcmWide(long leftHigh, long leftLow, long rightHigh, long rightLow, Result out) {
        BigInteger left = Int128.toBigInteger(leftHigh, leftLow);
        BigInteger right = Int128.toBigInteger(rightHigh, rightLow);
        write(
                left.signum() == 0
                        ? left
                        : left.divide(left.gcd(right)).multiply(right).abs(),
                out);
    }

    private static long signedGcd(long left, long right) {
        return right == 0 ? left : signedGcd(right, left % right);
    }

    private static long magnitude(long value) {
        if (value == Long.MIN_VALUE) {
            throw Calls.overflow(BIGINT);
        }
        return Math.abs(value);
    }

    private static double sinOfPiTimes(double value) {
        double whole = Math.rint(value);
        return Math.sin(Math.PI * (value - whole)) * (whole % 2 == 0 ? 1 : -1);
    }

    private static double stirling(double value) {
        double small = 1 / (value * value);
        return (1.0 / 12 - small * (1.0 / 360 - small * (1.0 / 1260 - small * (1.0 / 1680 - small / 1188)))) / value;
    }

    private static BigInteger product(long first, long last) {
        BigInteger product = BigInteger.ONE;
        for (long factor = first; factor <= last; factor++) {
            product = product.multiply(BigInteger.valueOf(factor));
        }
        return product;
    }

    private static void requireNatural(long value) {
        if (value < 0) {
            throw new SkeinException(ErrorCode.OVERFLOW, "A negative number has no factorial");
        }
    }

    private static void write(BigInteger value, Result out) {
        if (value.bitLength() >= 2 * Long.SIZE) {
            throw Calls.overflow(HUGEINT);
        }
        out.integer(Int128.high(value), value.longValue());
    }
}
