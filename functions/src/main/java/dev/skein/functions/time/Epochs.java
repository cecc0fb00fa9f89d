package dev.skein.functions.time;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.DATE;
import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.INTERVAL;
import static dev.skein.core.type.Type.TIME;
import static dev.skein.core.type.Type.TIMESTAMP;
import static dev.skein.core.type.Type.TIMESTAMPTZ;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Result;

/// Builds dates and times from numbers, and turns them back into numbers.
public final class Epochs {
    private static final long MILLISECOND = 1_000;

    private Epochs() {}

    public static Family functions() {
        var family = new Family("Dates and times from and to numbers", Epochs.class);
        counting(family.define("epoch_ms", "Milliseconds since 1970, or the timestamp so many after"), "millis")
                .method("fromMillis", CAN_FAIL, TIMESTAMP, BIGINT);
        counting(family.define("epoch_us", "Microseconds since 1970"), "micros");
        counting(family.define("epoch_ns", "Nanoseconds since 1970"), "nanos");
        Definition nanosecond = family.define("nanosecond", "The nanoseconds within the minute");
        for (Type type : TimeFunctions.TEMPORAL) {
            Implementer scaled = call -> Implementation.of(
                    Epochs.class, "thousandfold", new Expr.Call("microsecond", call.arguments(), BIGINT));
            nanosecond.custom(scaled, BIGINT, type);
        }
        family.define("make_time", "The time of an hour, minute and second")
                .method("makeTime", CAN_FAIL, TIME, BIGINT, BIGINT, DOUBLE);
        family.define("make_timestamp", "The timestamp of a year to a second, or of microseconds since 1970")
                .method("fromMicros", CAN_FAIL, TIMESTAMP, BIGINT)
                .method("makeTimestamp", CAN_FAIL, TIMESTAMP, BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE);
        family.define("make_timestamptz", "The same, perhaps in a named zone")
                .method("fromMicros", CAN_FAIL, TIMESTAMPTZ, BIGINT)
                .method("makeTimestamp", CAN_FAIL, TIMESTAMPTZ, BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE)
                .custom(Epochs::inZone, TIMESTAMPTZ, BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE, VARCHAR);
        family.define("make_timestamp_ms", "The timestamp of milliseconds since 1970")
                .method("fromMillis", CAN_FAIL, TIMESTAMP, BIGINT);
        family.define("to_timestamp", "The instant of seconds since 1970")
                .method("fromSeconds", CAN_FAIL, TIMESTAMPTZ, DOUBLE);
        family.define("normalized_interval", "The same length, with under 30 days and under 24 hours")
                .method("normalize", CAN_FAIL, INTERVAL, INTERVAL);
        return family;
    }

    /// Halves go away from zero.
    public static long millisOfTimestamp(long timestamp, Result out) {
        long micros = microsOfTimestamp(timestamp, out);
        return micros / MILLISECOND + micros % MILLISECOND / (MILLISECOND / 2);
    }

    public static long microsOfTimestamp(long timestamp, Result out) {
        return Civil.FINITE_TIMESTAMPS.contains(timestamp) ? timestamp : out.setNull();
    }

    public static long nanosOfTimestamp(long timestamp, Result out) {
        return thousandfold(microsOfTimestamp(timestamp, out));
    }

    public static long millisOfTime(long time) {
        return time / MILLISECOND;
    }

    public static long millisOfInterval(long calendar, long micros) {
        return NamedParts.count(Intervals.totalDays(calendar), Civil.DAY / MILLISECOND, micros / MILLISECOND);
    }

    public static long microsOfInterval(long calendar, long micros) {
        return NamedParts.count(Intervals.totalDays(calendar), Civil.DAY, micros);
    }

    public static long nanosOfInterval(long calendar, long micros) {
        return thousandfold(microsOfInterval(calendar, micros));
    }

    public static long thousandfold(long value) {
        return NamedParts.count(value, MILLISECOND, 0);
    }

    public static long fromMicros(long micros) {
        if (!Civil.FINITE_TIMESTAMPS.contains(micros)) {
            throw new SkeinException(ErrorCode.CONVERSION, "The number is out of the range of timestamps");
        }
        return micros;
    }

    public static long fromMillis(long millis) {
        return thousandfold(millis);
    }

    public static long fromSeconds(double seconds) {
        double micros = Math.rint(seconds * Civil.SECOND);
        return fromMicros(Double.isNaN(micros) ? Long.MAX_VALUE : (long) micros);
    }

    public static long makeTime(long hour, long minute, double second) {
        boolean valid = hour >= 0 && hour <= 24 && minute >= 0 && minute < 60 && second >= 0 && second < 61;
        long whole = hour * Civil.HOUR + minute * Civil.MINUTE + ((long) second) * Civil.SECOND;
        long time = whole + Math.round(second % 1 * Civil.SECOND);
        if (!valid || time > Civil.DAY) {
            throw new SkeinException(ErrorCode.CONVERSION, "There is no time %d:%d:%s".formatted(hour, minute, second));
        }
        return time;
    }

    public static long makeTimestamp(long year, long month, long day, long hour, long minute, double second) {
        return TimeArithmetic.timestamp(TimeArithmetic.makeDate(year, month, day), makeTime(hour, minute, second));
    }

    public static void normalize(long calendar, long micros, Result out) {
        long days = Intervals.totalDays(calendar) + Math.floorDiv(micros, Civil.DAY);
        long months = Math.floorDiv(days, Intervals.DAYS_IN_MONTH);
        Intervals.write(months, days - months * Intervals.DAYS_IN_MONTH, Math.floorMod(micros, Civil.DAY), out);
    }

    private static Definition counting(Definition function, String unit) {
        Implementer ofDate = call -> Implementation.of(
                        Epochs.class,
                        unit + "OfTimestamp",
                        Implementation.as(call.arguments().getFirst(), TIMESTAMP))
                .with(CAN_FAIL);
        return function.custom(ofDate, BIGINT, DATE)
                .method(unit + "OfTimestamp", CAN_FAIL, BIGINT, TIMESTAMP)
                .method(unit + "OfTimestamp", CAN_FAIL, BIGINT, TIMESTAMPTZ)
                .method(unit + (unit.equals("millis") ? "OfTime" : "OfTimestamp"), BIGINT, TIME)
                .method(unit + "OfInterval", CAN_FAIL, BIGINT, INTERVAL);
    }

    private static Implementation inZone(Expr.Call call) {
        Expr local = new Expr.Call("make_timestamp", call.arguments().subList(0, 6), TIMESTAMP);
        return Calls.rewritten("timezone", TIMESTAMPTZ, call.arguments().getLast(), local);
    }
}
