package dev.skein.functions.number;

import java.util.concurrent.ThreadLocalRandom;

/// Floating-point arithmetic by IEEE 754: an overflow is infinite, and an undefined result is NaN. Functions that
/// `Math` has under their SQL meaning are registered straight from there.
public final class RealArithmetic {
    private static final double LN_2 = Math.log(2);

    private RealArithmetic() {}

    public static double add(double left, double right) {
        return left + right;
    }

    public static double subtract(double left, double right) {
        return left - right;
    }

    public static double multiply(double left, double right) {
        return left * right;
    }

    public static double divide(double left, double right) {
        return left / right;
    }

    public static double divideByNonZero(double left, double right) {
        return left / nonZero(right);
    }

    public static double remainderByNonZero(double left, double right) {
        return left % nonZero(right);
    }

    public static double remainder(double left, double right) {
        return left % right;
    }

    public static double negate(double value) {
        return -value;
    }

    public static double abs(double value) {
        return Math.abs(value);
    }

    public static long sign(double value) {
        return (long) Math.signum(value);
    }

    public static double toFloat(double value) {
        return (float) value;
    }

    public static double floor(double value) {
        return Math.floor(value);
    }

    public static double ceil(double value) {
        return Math.ceil(value);
    }

    public static double truncate(double value) {
        return Math.copySign(Math.floor(Math.abs(value)), value);
    }

    /// Halves go away from zero.
    public static double round(double value) {
        return truncate(value + Math.copySign(0.49999999999999994, value));
    }

    public static double roundTo(double value, long places) {
        double unit = Math.pow(10, (double) Math.abs(places));
        double result = places < 0 ? round(value / unit) * unit : round(value * unit) / unit;
        return finiteOr(result, value, places);
    }

    public static double roundEven(double value) {
        return Math.rint(value);
    }

    public static double roundEvenTo(double value, long places) {
        double unit = Math.pow(10, (double) Math.abs(places));
        return finiteOr(places < 0 ? Math.rint(value / unit) * unit : Math.rint(value * unit) / unit, value, places);
    }

    public static double truncateTo(double value, long places) {
        double unit = Math.pow(10, (double) Math.abs(places));
        double result = places < 0 ? truncate(value / unit) * unit : truncate(value * unit) / unit;
        return finiteOr(result, value, places);
    }

    /// C's `pow`, which differs from Java's where the base is 1 or -1.
    public static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    public static double log2(double value) {
        int exponent = Math.getExponent(value);
        return value == Math.scalb(1.0, exponent) && Double.isFinite(value) ? exponent : Math.log(value) / LN_2;
    }

    public static double logarithm(double base, double value) {
        return Math.log10(value) / Math.log10(base);
    }

    public static double pi() {
        return Math.PI;
    }

    public static double random() {
        return ThreadLocalRandom.current().nextDouble();
    }

    public static boolean isNan(double value) {
        return Double.isNaN(value);
    }

    public static boolean isInfinite(double value) {
        return Double.isInfinite(value);
    }

    public static boolean isFinite(double value) {
        return Double.isFinite(value);
    }

    private static double nonZero(double divisor) {
        if (divisor == 0) {
            throw ExactArithmetic.divisionByZero();
        }
        return divisor;
    }

    private static double finiteOr(double result, double value, long places) {
        if (Double.isFinite(result)) {
            return result;
        }
        return places < 0 && Double.isFinite(value) ? 0 : value;
    }
}
