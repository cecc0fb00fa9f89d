package dev.skein.functions.time;

import static dev.skein.functions.time.Civil.DAY;
import static dev.skein.functions.time.Civil.FINITE_DATES;
import static dev.skein.functions.time.Civil.FINITE_TIMESTAMPS;
import static dev.skein.functions.time.Civil.SECOND;

import dev.skein.functions.define.Result;

/// Extracts and truncates to parts. An infinite value has no parts, and truncates to itself.
public final class DateParts {
    static final long JULIAN_EPOCH = 2_440_588;

    private DateParts() {}

    public static long ofDate(long date, DatePart part, Result out) {
        return FINITE_DATES.contains(date) ? part.ofDate(date) : out.setNull();
    }

    public static long ofFiniteDate(long date, DatePart part) {
        return part.ofDate(date);
    }

    /// The commonest part has a loop of its own.
    public static long yearOfFiniteDate(long date) {
        return Civil.year(date);
    }

    public static long ofTimestamp(long timestamp, DatePart part, Result out) {
        return FINITE_TIMESTAMPS.contains(timestamp) ? ofFiniteTimestamp(timestamp, part) : out.setNull();
    }

    public static long ofFiniteTimestamp(long timestamp, DatePart part) {
        return part.micros > 0
                ? part.ofTime(Math.floorMod(timestamp, DAY))
                : part.ofDate(Math.floorDiv(timestamp, DAY));
    }

    public static long ofTime(long time, DatePart part) {
        return part.isOffset() ? 0 : part.ofTime(time);
    }

    public static long ofInterval(long calendar, long micros, DatePart part) {
        long months = Intervals.months(calendar);
        return switch (part) {
            case MILLENNIUM, CENTURY, DECADE, YEAR -> months / part.months;
            case QUARTER -> months % 12 / 3 + 1;
            case MONTH -> months % 12;
            case DAY -> Intervals.days(calendar);
            default -> part.ofTime(micros);
        };
    }

    public static double epochOfDate(long date, Result out) {
        return (double) (FINITE_DATES.contains(date) ? date * (DAY / SECOND) : out.setNull());
    }

    /// Serves times too.
    public static double epochOfTimestamp(long timestamp, Result out) {
        return (double) (FINITE_TIMESTAMPS.contains(timestamp) ? timestamp : out.setNull()) / SECOND;
    }

    public static long truncate(long timestamp, DatePart part) {
        if (!FINITE_TIMESTAMPS.contains(timestamp)) {
            return timestamp;
        }
        long time = Math.floorMod(timestamp, DAY);
        long kept = switch (part) {
            case HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND -> time - time % part.micros;
            case EPOCH -> time - time % SECOND;
            default -> 0;
        };
        return TimeArithmetic.timestamp(part.truncate(Math.floorDiv(timestamp, DAY)), kept);
    }
}
