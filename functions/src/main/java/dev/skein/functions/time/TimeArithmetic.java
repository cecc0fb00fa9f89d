package dev.skein.functions.time;

import static dev.skein.functions.time.Civil.DAY;
import static dev.skein.functions.time.Civil.FINITE_DATES;
import static dev.skein.functions.time.Civil.FINITE_TIMESTAMPS;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.functions.define.Result;

/// Moves dates, times and timestamps, and measures between them. An infinite value stays as it is.
public final class TimeArithmetic {
    private TimeArithmetic() {}

    public static long addDays(long date, long days) {
        return FINITE_DATES.contains(date) ? requireDate(date + days) : date;
    }

    public static long addDaysUnchecked(long date, long days) {
        return date + days;
    }

    public static long subtractDays(long date, long days) {
        return addDays(date, -days);
    }

    public static long subtractDaysUnchecked(long date, long days) {
        return date - days;
    }

    /// Adds months first, keeping the day of the month where the new month has it; then days; then microseconds.
    public static long addInterval(long timestamp, long calendar, long micros) {
        return move(timestamp, Intervals.months(calendar), Intervals.days(calendar), micros / DAY, micros % DAY);
    }

    public static long subtractInterval(long timestamp, long calendar, long micros) {
        return move(timestamp, -Intervals.months(calendar), -Intervals.days(calendar), micros / -DAY, -(micros % DAY));
    }

    public static long addToTime(long time, long calendar, long micros) {
        return Math.floorMod(time + micros % DAY, DAY);
    }

    public static long subtractFromTime(long time, long calendar, long micros) {
        return Math.floorMod(time - micros % DAY, DAY);
    }

    public static long atTime(long date, long time) {
        if (!FINITE_DATES.contains(date)) {
            return Long.signum(date) * Civil.INFINITE_TIMESTAMP;
        }
        return timestamp(date, time);
    }

    public static void between(long later, long earlier, Result out) {
        if (!FINITE_TIMESTAMPS.contains(later) || !FINITE_TIMESTAMPS.contains(earlier)) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "An infinite timestamp cannot be subtracted");
        }
        long micros = later - earlier;
        if (((later ^ earlier) & (later ^ micros)) < 0) {
            throw overflow("INTERVAL");
        }
        out.integer(Intervals.calendar(0, micros / DAY), micros % DAY);
    }

    public static long makeDate(long year, long month, long day) {
        boolean valid = year > -5_900_000 && year < 5_900_000 && month >= 1 && month <= 12 && day >= 1;
        if (!valid || day > Civil.daysInMonth(year, month)) {
            throw new SkeinException(ErrorCode.CONVERSION, "There is no date %d-%d-%d".formatted(year, month, day));
        }
        return requireDate(Civil.days(year, month, day));
    }

    public static long ofDays(long days) {
        return Math.max(days, -Civil.INFINITE_DATE);
    }

    public static boolean isInfinite(long value, long infinity) {
        return value == infinity || value == -infinity;
    }

    public static boolean isFinite(long value, long infinity) {
        return !isInfinite(value, infinity);
    }

    public static long lastDay(long date, Result out) {
        if (!FINITE_DATES.contains(date)) {
            return out.setNull();
        }
        return requireDate(Civil.days(Civil.year(date), Civil.month(date) + 1, 0));
    }

    /// `time` is not negative.
    static long timestamp(long date, long time) {
        long micros = date * DAY + time;
        if (!Civil.TIMESTAMP_DAYS.contains(date) || micros < date * DAY || !FINITE_TIMESTAMPS.contains(micros)) {
            throw overflow("TIMESTAMP");
        }
        return micros;
    }

    private static long move(long timestamp, long months, long days, long moreDays, long micros) {
        if (!FINITE_TIMESTAMPS.contains(timestamp)) {
            return timestamp;
        }
        long date = Math.floorDiv(timestamp, DAY);
        if (months != 0) {
            long total = 12 * Civil.year(date) + Civil.month(date) - 1 + months;
            long year = Math.floorDiv(total, 12);
            long month = Math.floorMod(total, 12L) + 1;
            if (year < -5_900_000) {
                throw overflow("TIMESTAMP");
            }
            date = Civil.days(year, month, Math.min(Civil.day(date), Civil.daysInMonth(year, month)));
        }
        long time = Math.floorMod(timestamp, DAY) + micros;
        return timestamp(date + days + moreDays + Math.floorDiv(time, DAY), Math.floorMod(time, DAY));
    }

    private static long requireDate(long date) {
        if (!FINITE_DATES.contains(date)) {
            throw overflow("DATE");
        }
        return date;
    }

    private static SkeinException overflow(String type) {
        return new SkeinException(ErrorCode.OVERFLOW, "Overflow: the result does not fit in " + type);
    }
}
