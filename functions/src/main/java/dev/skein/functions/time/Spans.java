package dev.skein.functions.time;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.DATE;
import static dev.skein.core.type.Type.INTERVAL;
import static dev.skein.core.type.Type.TIME;
import static dev.skein.core.type.Type.TIMESTAMP;
import static dev.skein.core.type.Type.TIMESTAMPTZ;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.cast.TimeCasts;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Prepared;
import dev.skein.functions.define.Result;
import java.time.ZoneId;
import java.util.List;

/// Measures between dates and times, and sorts them into buckets.
public final class Spans {
    /// Buckets count from the first Monday of 2000, or from the first day of that month.
    private static final long ORIGIN = Civil.days(2000, 1, 3) * Civil.DAY;

    private Spans() {}

    public static Family functions() {
        var family = new Family("Spans of time", Spans.class);
        Definition crossed = family.define("date_diff datediff", "The boundaries of a part between two values");
        Definition whole = family.define("date_sub datesub", "The whole units of a part between two values");
        Definition bucket = family.define(
                "time_bucket", "The start of the bucket of a width; an offset, an origin or a zone comes third");
        for (Type type : List.of(DATE, TIMESTAMP, TIMESTAMPTZ, TIME)) {
            crossed.custom(call -> TimeFunctions.byName("boundaries", call, false), BIGINT, VARCHAR, type, type);
            whole.custom(call -> TimeFunctions.byName("wholeUnits", call, false), BIGINT, VARCHAR, type, type);
            bucket.custom(call -> bucketing("bucket", call, Calls.integer(0)), type, INTERVAL, type)
                    .custom(call -> bucketing("bucketShifted", call), type, INTERVAL, type, INTERVAL)
                    .custom(call -> bucketing("bucket", call, Calls.integer(1)), type, INTERVAL, type, type);
        }
        Implementer zoned = call -> Implementation.of(Spans.class, "bucketInZone", call.arguments())
                .withConstant(Zones.prepared())
                .with(CAN_FAIL);
        bucket.custom(zoned, TIMESTAMPTZ, INTERVAL, TIMESTAMPTZ, VARCHAR);
        family.define("age", "The years, months, days and time from the second value, or to today's midnight")
                .method("age", INTERVAL, TIMESTAMP, TIMESTAMP)
                .method("age", INTERVAL, TIMESTAMPTZ, TIMESTAMPTZ);
        return family;
    }

    /// A borrowed month is as long as that of the earlier value.
    public static void age(long left, long right, Result out) {
        if (!Civil.FINITE_TIMESTAMPS.contains(left) || !Civil.FINITE_TIMESTAMPS.contains(right)) {
            out.setNull();
            return;
        }
        long start = Math.floorDiv(Math.min(left, right), Civil.DAY);
        long end = Math.floorDiv(Math.max(left, right), Civil.DAY);
        long sign = left < right ? -1 : 1;
        long time = sign * (Math.floorMod(left, Civil.DAY) - Math.floorMod(right, Civil.DAY));
        long days = Civil.day(end) - Civil.day(start) - (time < 0 ? 1 : 0);
        long months = NamedParts.monthNumber(end) - NamedParts.monthNumber(start) - (days < 0 ? 1 : 0);
        days += days < 0 ? Civil.daysInMonth(Civil.year(start), Civil.month(start)) : 0;
        out.integer(Intervals.calendar(sign * months, sign * days), sign * Math.floorMod(time, Civil.DAY));
    }

    public static long bucket(
            long calendar, long micros, long value, long origin, long hasOrigin, Type type, Result out) {
        long start = hasOrigin == 0 ? ORIGIN : asTimestamp(origin, type);
        if (!Civil.FINITE_TIMESTAMPS.contains(start)) {
            return out.setNull();
        }
        return fromTimestamp(floor(calendar, micros, asTimestamp(value, type), start), type);
    }

    public static long bucketShifted(long calendar, long micros, long value, long shift, long shiftMicros, Type type) {
        long shifted = TimeArithmetic.subtractInterval(asTimestamp(value, type), shift, shiftMicros);
        long start = floor(calendar, micros, shifted, ORIGIN);
        return fromTimestamp(TimeArithmetic.addInterval(start, shift, shiftMicros), type);
    }

    /// Days and months follow the zone's clock, and shorter widths do not.
    public static long bucketInZone(
            long calendar, long micros, long instant, byte[] name, int at, int size, Prepared<ZoneId> zones) {
        ZoneId zone = zones.get(name, at, size);
        if (calendar != 0 && micros != 0) {
            throw Calls.invalid("A bucket in a zone is as wide as some months, some days or some time, not a mix");
        }
        return calendar == 0
                ? floor(0, micros, instant, Zones.instant(zone, ORIGIN))
                : Zones.instant(zone, floor(calendar, 0, Zones.clock(zone, instant), ORIGIN));
    }

    private static long floor(long calendar, long micros, long timestamp, long origin) {
        long months = Intervals.months(calendar);
        long width = NamedParts.count(Intervals.days(calendar), Civil.DAY, micros);
        if (months == 0 ? width <= 0 : (months < 0 || Intervals.days(calendar) != 0 || micros != 0)) {
            throw Calls.invalid("The width of a bucket must be positive, and cannot mix months with days or time");
        }
        if (!Civil.FINITE_TIMESTAMPS.contains(timestamp)) {
            return timestamp;
        }
        if (months == 0) {
            long excess = Math.floorMod(Math.floorMod(timestamp, width) - Math.floorMod(origin, width), width);
            return TimeArithmetic.subtractInterval(timestamp, 0, excess);
        }
        long month = NamedParts.monthNumber(Math.floorDiv(timestamp, Civil.DAY));
        month -= Math.floorMod(month - NamedParts.monthNumber(Math.floorDiv(origin, Civil.DAY)), months);
        long first = TimeArithmetic.makeDate(Math.floorDiv(month, 12), Math.floorMod(month, 12L) + 1, 1);
        return TimeArithmetic.timestamp(first, 0);
    }

    private static long asTimestamp(long value, Type type) {
        return type.equals(DATE) ? TimeArithmetic.atTime(value, 0) : value;
    }

    private static long fromTimestamp(long timestamp, Type type) {
        return switch (type.kind()) {
            case DATE -> TimeCasts.toDate(timestamp);
            case TIME -> Math.floorMod(timestamp, Civil.DAY);
            default -> timestamp;
        };
    }

    private static Implementation bucketing(String method, Expr.Call call, Expr... more) {
        List<Expr> arguments = Calls.followedBy(call, more);
        if (call.arguments().size() == 2) {
            arguments.add(Calls.integer(0));
        }
        return Implementation.of(Spans.class, method, arguments)
                .withConstant(call.type())
                .with(CAN_FAIL);
    }
}
