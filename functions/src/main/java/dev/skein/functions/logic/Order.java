package dev.skein.functions.logic;

import dev.skein.functions.number.Int128;
import dev.skein.functions.text.Utf8;
import dev.skein.functions.time.Intervals;
import java.util.Arrays;

/// Compares values. Numbers compare without branches, since a filter's outcomes are hard to predict; 1 is true.
///
/// A method with an `inverted` parameter gives the opposite when that is 1, so two loops serve six operators.
public final class Order {
    private Order() {}

    public static long equalLongs(long left, long right, long inverted) {
        long difference = left ^ right;
        return (((difference - 1) & ~difference) >>> 63) ^ inverted;
    }

    public static long lessLongs(long left, long right, long inverted) {
        long difference = left - right;
        return ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63) ^ inverted;
    }

    /// For values whose difference fits in 64 bits.
    public static long lessNear(long left, long right, long inverted) {
        return ((left - right) >>> 63) ^ inverted;
    }

    public static long between(long value, long min, long max) {
        return lessLongs(value, min, 1) & lessLongs(max, value, 1);
    }

    public static long betweenNear(long value, long min, long max) {
        return ~((value - min) | (max - value)) >>> 63;
    }

    public static long equalDoubles(double left, double right, long inverted) {
        return equalLongs(key(left), key(right), inverted);
    }

    public static long lessDoubles(double left, double right, long inverted) {
        return lessLongs(key(left), key(right), inverted);
    }

    public static long equalWides(long leftHigh, long leftLow, long rightHigh, long rightLow, long inverted) {
        return equalLongs((leftHigh ^ rightHigh) | (leftLow ^ rightLow), 0, inverted);
    }

    public static long lessWides(long leftHigh, long leftLow, long rightHigh, long rightLow, long inverted) {
        return (Int128.compare(leftHigh, leftLow, rightHigh, rightLow) >>> 31) ^ inverted;
    }

    public static long equalIntervals(long left, long leftMicros, long right, long rightMicros, long inverted) {
        return equalLongs(compareIntervals(left, leftMicros, right, rightMicros), 0, inverted);
    }

    public static long lessIntervals(long left, long leftMicros, long right, long rightMicros, long inverted) {
        return lessNear(compareIntervals(left, leftMicros, right, rightMicros), 0, inverted);
    }

    public static long equalTexts(
            byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength, long inverted) {
        boolean equal = leftLength == rightLength && Utf8.same(left, leftStart, right, rightStart, rightLength);
        return (equal ? 1 : 0) ^ inverted;
    }

    public static long lessTexts(
            byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength, long inverted) {
        int order = Arrays.compareUnsigned(
                left, leftStart, leftStart + leftLength, right, rightStart, rightStart + rightLength);
        return (order >>> 31) ^ inverted;
    }

    /// An integer that orders as SQL orders doubles: -0.0 equals 0.0, and every NaN is the one largest value.
    static long key(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    private static int compareIntervals(long left, long leftMicros, long right, long rightMicros) {
        return Int128.compare(
                Intervals.lengthHigh(left, leftMicros),
                Intervals.lengthLow(left, leftMicros),
                Intervals.lengthHigh(right, rightMicros),
                Intervals.lengthLow(right, rightMicros));
    }
}
