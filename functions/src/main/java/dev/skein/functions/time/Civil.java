package dev.skein.functions.time;

import dev.skein.functions.define.Range;

/// The proleptic Gregorian calendar on days since 1970-01-01, in which 1 BC is the year 0. Nothing here branches on
/// a date or allocates. The formulas are those of Neri and Schneider, and count years from March.
public final class Civil {
    public static final long SECOND = 1_000_000;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;

    /// `-infinity` is the negation.
    public static final long INFINITE_DATE = Integer.MAX_VALUE;

    public static final long INFINITE_TIMESTAMP = Long.MAX_VALUE;
    public static final Range FINITE_DATES = new Range(1 - INFINITE_DATE, INFINITE_DATE - 1);
    public static final Range FINITE_TIMESTAMPS = new Range(1 - INFINITE_TIMESTAMP, INFINITE_TIMESTAMP - 1);

    /// The days whose midnight is a timestamp.
    public static final Range TIMESTAMP_DAYS = new Range(Long.MIN_VALUE / DAY, Long.MAX_VALUE / DAY);

    private static final long DAYS_IN_400_YEARS = 146_097;
    private static final long CYCLES_BEFORE_YEAR_0 = 15_000;
    private static final long EPOCH = 719_468 + CYCLES_BEFORE_YEAR_0 * DAYS_IN_400_YEARS;
    private static final long YEAR_RECIPROCAL = 2_939_745;
    private static final long LAST_OF_DECEMBER = 305;

    private Civil() {}

    public static long year(long days) {
        long century = (4 * (days + EPOCH) + 3) / DAYS_IN_400_YEARS;
        long afterDecember = (LAST_OF_DECEMBER - daysSinceMarch(days)) >>> 63;
        return 100 * century + (yearOfCentury(days) >>> 32) + afterDecember - 400 * CYCLES_BEFORE_YEAR_0;
    }

    public static long month(long days) {
        long month = monthSinceMarch(days) >>> 16;
        return month - (12 & ((12 - month) >> 63));
    }

    public static long day(long days) {
        return (monthSinceMarch(days) & 0xFFFF) / 2141 + 1;
    }

    /// 1 for Monday to 7 for Sunday.
    public static long isoWeekday(long days) {
        return Math.floorMod(days + 3, 7L) + 1;
    }

    public static long days(long year, long month, long day) {
        long beforeMarch = (month - 3) >>> 63;
        long years = year + 400 * CYCLES_BEFORE_YEAR_0 - beforeMarch;
        long months = month + 12 * beforeMarch;
        return 1461 * years / 4 - years / 100 + years / 400 + (979 * months - 2919) / 32 + day - 1 - EPOCH;
    }

    public static long daysInMonth(long year, long month) {
        return days(year, month + 1, 1) - days(year, month, 1);
    }

    /// The year within the century, as a number with 32 binary places.
    private static long yearOfCentury(long days) {
        return YEAR_RECIPROCAL * ((4 * (days + EPOCH) + 3) % DAYS_IN_400_YEARS | 3);
    }

    private static long daysSinceMarch(long days) {
        return (yearOfCentury(days) & 0xFFFF_FFFFL) / (4 * YEAR_RECIPROCAL);
    }

    /// 3 to 14, as a number with 16 binary places.
    private static long monthSinceMarch(long days) {
        return 2141 * daysSinceMarch(days) + 197_913;
    }
}
