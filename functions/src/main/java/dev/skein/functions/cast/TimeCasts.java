package dev.skein.functions.cast;

import static dev.skein.functions.time.Civil.DAY;

import dev.skein.functions.define.Result;
import dev.skein.functions.time.Civil;

/// Casts among dates, times and timestamps.
public final class TimeCasts {
    private TimeCasts() {}

    public static long toTimestamp(long date, Result out) {
        if (!Civil.FINITE_DATES.contains(date)) {
            return Long.signum(date) * Civil.INFINITE_TIMESTAMP;
        }
        return Civil.TIMESTAMP_DAYS.contains(date) ? toTimestampUnchecked(date) : out.setNull();
    }

    public static long toTimestampUnchecked(long date) {
        return date * DAY;
    }

    public static long toDate(long timestamp) {
        return Civil.FINITE_TIMESTAMPS.contains(timestamp)
                ? toDateUnchecked(timestamp)
                : Long.signum(timestamp) * Civil.INFINITE_DATE;
    }

    public static long toDateUnchecked(long timestamp) {
        return Math.floorDiv(timestamp, DAY);
    }

    public static long toTime(long timestamp, Result out) {
        return Civil.FINITE_TIMESTAMPS.contains(timestamp) ? Math.floorMod(timestamp, DAY) : out.setNull();
    }
}
