package dev.skein.functions.time;

import static dev.skein.functions.time.Civil.DAY;
import static dev.skein.functions.time.Civil.SECOND;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.functions.define.Result;
import dev.skein.functions.number.Int128;

/// Arithmetic on intervals. The high word, `calendar`, holds months and days, and the low word microseconds.
public final class Intervals {
    static final int DAYS_IN_MONTH = 30;

    private static final double SECONDS_IN_DAY = 86_400;

    private Intervals() {}

    public static long months(long calendar) {
        return calendar >> 32;
    }

    public static long days(long calendar) {
        return (int) calendar;
    }

    /// Both must fit in 32 bits.
    public static long calendar(long months, long days) {
        return (months << 32) | (days & 0xFFFF_FFFFL);
    }

    /// The high word of an interval's length in microseconds, at 30 days a month. Intervals compare by length.
    public static long lengthHigh(long calendar, long micros) {
        long days = totalDays(calendar);
        return Int128.addHigh(Math.multiplyHigh(days, DAY), days * DAY, micros >> 63, micros);
    }

    public static long lengthLow(long calendar, long micros) {
        return totalDays(calendar) * DAY + micros;
    }

    public static void add(long left, long leftMicros, long right, long rightMicros, Result out) {
        long micros = leftMicros + rightMicros;
        require(((leftMicros ^ micros) & (rightMicros ^ micros)) >= 0);
        write(months(left) + months(right), days(left) + days(right), micros, out);
    }

    public static void subtract(long left, long leftMicros, long right, long rightMicros, Result out) {
        long micros = leftMicros - rightMicros;
        require(((leftMicros ^ rightMicros) & (leftMicros ^ micros)) >= 0);
        write(months(left) - months(right), days(left) - days(right), micros, out);
    }

    public static void negate(long calendar, long micros, Result out) {
        subtract(0, 0, calendar, micros, out);
    }

    public static void multiply(long calendar, long micros, long factor, Result out) {
        write(times(months(calendar), factor), times(days(calendar), factor), times(micros, factor), out);
    }

    public static void scale(long calendar, long micros, double factor, Result out) {
        cascade(months(calendar) * factor, days(calendar) * factor, (double) micros * factor, out);
    }

    public static void divide(long calendar, long micros, double divisor, Result out) {
        if (divisor == 0) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "An INTERVAL cannot be divided by zero");
        }
        scale(calendar, micros, 1 / divisor, out);
    }

    public static void ofReal(double count, long unitMicros, Result out) {
        double micros = Math.rint(count * (double) unitMicros);
        require(Math.abs(micros) < 0x1p63);
        out.integer(0, (long) micros);
    }

    public static double epoch(long calendar, long micros) {
        long years = months(calendar) / 12;
        long days = 365 * years + months(calendar) % 12 * DAYS_IN_MONTH + days(calendar);
        return (double) (days * 86_400 + years * 21_600) + (double) micros / SECOND;
    }

    /// Carries fractions of months into days, and fractions of days into microseconds.
    private static void cascade(double months, double days, double micros, Result out) {
        require(Math.abs(months) < 0x1p31 && Math.abs(days) < 0x1p31);
        double carriedDays = toSixPlaces(months % 1 * DAYS_IN_MONTH);
        double seconds = toSixPlaces((days % 1 + carriedDays % 1) * SECONDS_IN_DAY);
        double total = Math.rint(micros + seconds % SECONDS_IN_DAY * SECOND);
        require(Math.abs(total) < 0x1p63);
        write((long) months, (long) days + (long) carriedDays + (long) (seconds / SECONDS_IN_DAY), (long) total, out);
    }

    private static double toSixPlaces(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }

    static long totalDays(long calendar) {
        return months(calendar) * DAYS_IN_MONTH + days(calendar);
    }

    private static long times(long value, long factor) {
        require(Int128.fitsLong(Math.multiplyHigh(value, factor), value * factor));
        return value * factor;
    }

    static void write(long months, long days, long micros, Result out) {
        require(months == (int) months && days == (int) days);
        out.integer(calendar(months, days), micros);
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new SkeinException(ErrorCode.OVERFLOW, "Overflow: the result does not fit in INTERVAL");
        }
    }
}
