package dev.skein.coordinator.values;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/// `java.sql`'s dates and times, which are instants that show the right fields in some time zone: that of a given
/// calendar, or else the JVM's.
@SuppressWarnings("JavaUtilDate")
public final class LegacyTimes {
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final int MAX_YEAR = 300_000;

    private LegacyTimes() {}

    /// The local date, time or timestamp that a `Date`, `Time` or `Timestamp` shows.
    public static Temporal toLocal(java.util.Date legacy, @Nullable Calendar zone) {
        Calendar fields = calendar(zone);
        fields.setTime(legacy);
        LocalDateTime local = read(fields);
        return switch (legacy) {
            case Timestamp timestamp -> local.withNano(timestamp.getNanos());
            case Time _ -> local.toLocalTime();
            default -> local.toLocalDate();
        };
    }

    public static Date date(LocalDate date, @Nullable Calendar zone) {
        Calendar fields = write(date.atStartOfDay(), zone);
        // Where summer time skips midnight, the day starts later and is still the same day.
        require(read(fields).toLocalDate().equals(date), date);
        return new Date(fields.getTimeInMillis());
    }

    /// A `Time` holds milliseconds, and no more.
    public static Time time(LocalTime time, @Nullable Calendar zone) {
        return new Time(write(time.atDate(LocalDate.EPOCH), zone).getTimeInMillis());
    }

    public static Timestamp timestamp(LocalDateTime local, @Nullable Calendar zone) {
        Calendar fields = write(local, zone);
        require(read(fields).equals(local.truncatedTo(ChronoUnit.MILLIS)), local);
        Timestamp timestamp = new Timestamp(fields.getTimeInMillis());
        timestamp.setNanos(local.get(ChronoField.NANO_OF_SECOND));
        return timestamp;
    }

    public static Timestamp timestamp(OffsetDateTime instant) {
        require(Math.abs(instant.getYear()) <= MAX_YEAR, instant);
        return Timestamp.from(instant.toInstant());
    }

    private static Calendar write(LocalDateTime local, @Nullable Calendar zone) {
        Calendar fields = calendar(zone);
        int year = local.getYear();
        fields.clear();
        fields.set(Calendar.ERA, year > 0 ? GregorianCalendar.AD : GregorianCalendar.BC);
        fields.set(
                year > 0 ? year : 1 - year,
                local.getMonthValue() - 1,
                local.getDayOfMonth(),
                local.getHour(),
                local.getMinute(),
                local.getSecond());
        fields.set(Calendar.MILLISECOND, local.getNano() / NANOS_PER_MILLI);
        require(Math.abs(year) <= MAX_YEAR, local);
        return fields;
    }

    private static LocalDateTime read(Calendar fields) {
        int year = fields.get(Calendar.YEAR);
        LocalDate first = LocalDate.of(
                fields.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year, fields.get(Calendar.MONTH) + 1, 1);
        // The Julian calendar has leap days that SQL's lacks.
        require(fields.get(Calendar.DAY_OF_MONTH) <= first.lengthOfMonth(), "February 29 of " + first.getYear());
        return first.withDayOfMonth(fields.get(Calendar.DAY_OF_MONTH))
                .atTime(
                        fields.get(Calendar.HOUR_OF_DAY),
                        fields.get(Calendar.MINUTE),
                        fields.get(Calendar.SECOND),
                        fields.get(Calendar.MILLISECOND) * NANOS_PER_MILLI);
    }

    private static Calendar calendar(@Nullable Calendar zone) {
        return new GregorianCalendar(zone == null ? TimeZone.getDefault() : zone.getTimeZone());
    }

    private static void require(boolean exact, Object value) {
        if (!exact) {
            throw new SkeinException(
                    ErrorCode.CONVERSION,
                    value + " does not exist in both SQL and java.sql's calendar and time zone. Use java.time");
        }
    }
}
