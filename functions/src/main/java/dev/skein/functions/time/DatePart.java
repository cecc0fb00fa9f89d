package dev.skein.functions.time;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.functions.define.Range;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A field of a date or time, which is also a unit to truncate to or to count in.
public enum DatePart {
    MILLENNIUM("millennium millennia millenniums millenium mil mils", 12_000, 0, 0, -6_000, 6_000),
    CENTURY("century centuries cent c", 1_200, 0, 0, -60_000, 60_000),
    DECADE("decade decades dec decs", 120, 0, 0, -600_000, 600_000),
    YEAR("year years yr yrs y", 12, 0, 0, -6_000_000, 6_000_000),
    QUARTER("quarter quarters", 3, 0, 0, 1, 4),
    MONTH("month months mon mons", 1, 0, 0, 1, 12),
    WEEK("week weeks w weekofyear", 0, 7, 0, 1, 53),
    DAY("day days d dayofmonth", 0, 1, 0, 1, 31),
    HOUR("hour hours hr hrs h", 0, 0, Civil.HOUR, 0, 24),
    MINUTE("minute minutes min mins m", 0, 0, Civil.MINUTE, 0, 59),
    SECOND("second seconds sec secs s", 0, 0, Civil.SECOND, 0, 59),
    MILLISECOND("millisecond milliseconds ms msec msecs msecond mseconds", 0, 0, 1_000, 0, 59_999),
    MICROSECOND("microsecond microseconds us usec usecs usecond useconds", 0, 0, 1, 0, 59_999_999),
    DAYOFWEEK("dayofweek dow weekday", 0, 0, 0, 0, 6),
    ISODOW("isodow", 0, 0, 0, 1, 7),
    DAYOFYEAR("dayofyear doy", 0, 0, 0, 1, 366),
    ISOYEAR("isoyear", 0, 0, 0, -6_000_000, 6_000_000),
    YEARWEEK("yearweek", 0, 0, 0, -600_000_000, 600_000_000),
    ERA("era", 0, 0, 0, 0, 1),
    TIMEZONE("timezone", 0, 0, 0, 0, 0),
    TIMEZONE_HOUR("timezone_hour", 0, 0, 0, 0, 0),
    TIMEZONE_MINUTE("timezone_minute", 0, 0, 0, 0, 0),
    /// Days since 4714 BC, as a DOUBLE.
    JULIAN("julian jd", 0, 0, 0, Long.MIN_VALUE, Long.MAX_VALUE),
    /// Seconds since 1970, as a DOUBLE.
    EPOCH("epoch", 0, 0, 0, Long.MIN_VALUE, Long.MAX_VALUE);

    final int months;
    final int days;
    final long micros;
    private final String spellings;
    private final long min;
    private final long max;

    DatePart(String spellings, int months, int days, long micros, long min, long max) {
        this.spellings = spellings;
        this.months = months;
        this.days = days;
        this.micros = micros;
        this.min = min;
        this.max = max;
    }

    static @Nullable DatePart named(String name) {
        String wanted = name.toLowerCase(Locale.ROOT);
        for (DatePart part : values()) {
            if (List.of(part.spellings.split(" ", -1)).contains(wanted)) {
                return part;
            }
        }
        return null;
    }

    static DatePart require(String name) {
        DatePart part = named(name);
        if (part == null) {
            String known =
                    String.join(", ", Stream.of(values()).map(DatePart::sqlName).toList());
            throw new SkeinException(
                    ErrorCode.CONVERSION, "There is no date part named '" + name + "'. Use one of: " + known);
        }
        return part;
    }

    DatePart requireOf(Type type) {
        if (!appliesTo(type)) {
            throw new SkeinException(ErrorCode.BINDER, "The type " + type + " has no part named " + sqlName());
        }
        return this;
    }

    DatePart requireStep() {
        if (this == ERA || isOffset()) {
            throw new SkeinException(ErrorCode.BINDER, "Time cannot be counted in, or truncated to, the " + sqlName());
        }
        return this;
    }

    /// The unit of time in which this part changes.
    DatePart step() {
        return switch (requireStep()) {
            case DAYOFWEEK, ISODOW, DAYOFYEAR, JULIAN -> DAY;
            case ISOYEAR -> YEAR;
            case YEARWEEK -> WEEK;
            case EPOCH -> SECOND;
            default -> this;
        };
    }

    boolean isOffset() {
        return this == TIMEZONE || this == TIMEZONE_HOUR || this == TIMEZONE_MINUTE;
    }

    String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    Type type() {
        return this == EPOCH || this == JULIAN ? Type.DOUBLE : Type.BIGINT;
    }

    /// Whether an interval can be counted in this part.
    boolean isUnit() {
        return months + days + micros > 0;
    }

    boolean appliesTo(Type type) {
        return switch (type.kind()) {
            case DATE -> !isOffset();
            case TIME -> micros > 0 || this == EPOCH || isOffset();
            case INTERVAL -> (isUnit() && this != WEEK) || this == EPOCH;
            default -> true;
        };
    }

    /// The bounds of this part over some finite dates.
    Range boundsOver(long firstDate, long lastDate) {
        return months >= YEAR.months ? new Range(ofDate(firstDate), ofDate(lastDate)) : new Range(min, max);
    }

    long ofDate(long date) {
        return switch (this) {
            case MILLENNIUM -> period(Civil.year(date), 1000);
            case CENTURY -> period(Civil.year(date), 100);
            case DECADE -> Civil.year(date) / 10;
            case YEAR -> Civil.year(date);
            case QUARTER -> (Civil.month(date) + 2) / 3;
            case MONTH -> Civil.month(date);
            case WEEK -> (DAYOFYEAR.ofDate(thursday(date)) + 6) / 7;
            case DAY -> Civil.day(date);
            case DAYOFWEEK -> Civil.isoWeekday(date) % 7;
            case ISODOW -> Civil.isoWeekday(date);
            case DAYOFYEAR -> date - Civil.days(Civil.year(date), 1, 0);
            case ISOYEAR -> Civil.year(thursday(date));
            case YEARWEEK -> 100 * ISOYEAR.ofDate(date) + (ISOYEAR.ofDate(date) > 0 ? 1 : -1) * WEEK.ofDate(date);
            case ERA -> Civil.year(date) > 0 ? 1 : 0;
            case HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND, EPOCH, JULIAN -> 0;
            case TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE -> 0;
        };
    }

    long ofTime(long time) {
        return switch (this) {
            case HOUR -> time / Civil.HOUR;
            case MINUTE -> time / Civil.MINUTE % 60;
            case SECOND -> time / Civil.SECOND % 60;
            case MILLISECOND -> time % Civil.MINUTE / 1000;
            default -> time % Civil.MINUTE;
        };
    }

    /// The first date of the period that holds `date`.
    long truncate(long date) {
        return switch (this) {
            case MILLENNIUM, CENTURY, DECADE, YEAR ->
                Civil.days(Civil.year(date) / (months / 12) * (months / 12), 1, 1);
            case QUARTER -> Civil.days(Civil.year(date), 3 * QUARTER.ofDate(date) - 2, 1);
            case MONTH -> date - Civil.day(date) + 1;
            case WEEK, YEARWEEK -> date - Civil.isoWeekday(date) + 1;
            case ISOYEAR -> WEEK.truncate(date) - 7 * (WEEK.ofDate(date) - 1);
            default -> date;
        };
    }

    /// A week belongs to the year of its Thursday.
    private static long thursday(long date) {
        return date - Civil.isoWeekday(date) + 4;
    }

    /// Centuries and millennia start with the year 1, and none has the number 0.
    private static long period(long year, int length) {
        return year > 0 ? (year - 1) / length + 1 : year / length - 1;
    }
}
