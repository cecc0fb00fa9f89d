package dev.skein.coordinator.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;

import dev.skein.coordinator.values.JavaValues;
import dev.skein.coordinator.values.LegacyTimes;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.cast.ValueText;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Gives a value that is not NULL as an object of the class that a caller asks for. An integer class takes only a
/// whole number in its range; `Float` and `Double` give the nearest value.
final class Conversions {
    private static final int MAX_NUMBER_LENGTH = 1000;

    private static final Map<Class<?>, Function<Object, Object>> CONVERTERS = Map.ofEntries(
            Map.entry(Boolean.class, Conversions::truth),
            Map.entry(Byte.class, value -> whole(value).byteValueExact()),
            Map.entry(Short.class, value -> whole(value).shortValueExact()),
            Map.entry(Integer.class, value -> whole(value).intValueExact()),
            Map.entry(Long.class, value -> whole(value).longValueExact()),
            Map.entry(BigInteger.class, Conversions::whole),
            Map.entry(BigDecimal.class, Conversions::decimal),
            Map.entry(Float.class, Conversions::single),
            Map.entry(Double.class, value -> number(value).doubleValue()),
            Map.entry(byte[].class, value -> ((String) value).getBytes(UTF_8)),
            Map.entry(LocalDate.class, value -> local(value).toLocalDate()),
            Map.entry(LocalTime.class, Conversions::time),
            Map.entry(LocalDateTime.class, Conversions::local),
            Map.entry(OffsetDateTime.class, Conversions::instant),
            Map.entry(ZonedDateTime.class, value -> instant(value).toZonedDateTime()),
            Map.entry(Instant.class, value -> instant(value).toInstant()));

    private Conversions() {}

    static <T> T convert(Type type, Value value, Class<T> wanted) {
        return convert(type, value, wanted, null);
    }

    /// `zone` matters only to `java.sql`'s classes.
    @SuppressWarnings("unchecked")
    static <T> T convert(Type type, Value value, Class<T> wanted, @Nullable Calendar zone) {
        if (wanted == String.class) {
            return (T) ValueText.format(type, value);
        }
        Object own = requireNonNull(JavaValues.toJava(type, value));
        try {
            return (T) (wanted.isInstance(own) ? own : convert(own, wanted, zone));
        } catch (ArithmeticException _) {
            throw failure(ErrorCode.OVERFLOW, type, value, wanted);
        } catch (ClassCastException | IllegalArgumentException | DateTimeException _) {
            throw failure(ErrorCode.CONVERSION, type, value, wanted);
        }
    }

    private static Object convert(Object own, Class<?> wanted, @Nullable Calendar zone) {
        if (wanted == Date.class) {
            return LegacyTimes.date(local(own).toLocalDate(), zone);
        }
        if (wanted == Time.class) {
            return LegacyTimes.time(time(own), zone);
        }
        if (wanted == Timestamp.class) {
            return own instanceof OffsetDateTime instant
                    ? LegacyTimes.timestamp(instant)
                    : LegacyTimes.timestamp(local(own), zone);
        }
        Function<Object, Object> converter =
                CONVERTERS.get(MethodType.methodType(wanted).wrap().returnType());
        if (converter == null) {
            throw new IllegalArgumentException();
        }
        return converter.apply(own);
    }

    private static boolean truth(Object value) {
        return switch (value.toString().strip().toLowerCase(Locale.ROOT)) {
            case "true", "t" -> true;
            case "false", "f" -> false;
            default -> decimal(value).signum() != 0;
        };
    }

    private static Number number(Object value) {
        return value instanceof Number number ? number : decimal(value);
    }

    private static float single(Object value) {
        Number number = number(value);
        if (Float.isInfinite(number.floatValue()) && Double.isFinite(number.doubleValue())) {
            throw new ArithmeticException();
        }
        return number.floatValue();
    }

    private static BigDecimal decimal(Object value) {
        return switch (value) {
            case BigDecimal number -> number;
            case Boolean truth -> truth ? BigDecimal.ONE : BigDecimal.ZERO;
            case Number number -> new BigDecimal(number.toString());
            case String text when text.length() <= MAX_NUMBER_LENGTH -> new BigDecimal(text.strip());
            default -> throw new IllegalArgumentException();
        };
    }

    private static BigInteger whole(Object value) {
        BigDecimal number = value instanceof Double || value instanceof Float
                ? new BigDecimal(((Number) value).doubleValue())
                : decimal(value).stripTrailingZeros();
        if (number.scale() > 0) {
            throw new IllegalArgumentException();
        }
        if (number.scale() < -MAX_NUMBER_LENGTH) {
            throw new ArithmeticException();
        }
        return number.toBigInteger();
    }

    /// Skein's time zone is UTC.
    private static LocalDateTime local(Object value) {
        return switch (value) {
            case LocalDate date -> date.atStartOfDay();
            case OffsetDateTime instant -> instant.toLocalDateTime();
            case String text
            when text.strip().indexOf(':') < 0 -> LocalDate.parse(text.strip()).atStartOfDay();
            case String text -> LocalDateTime.parse(text.strip().replace(' ', 'T'));
            default -> (LocalDateTime) value;
        };
    }

    private static LocalTime time(Object value) {
        return switch (value) {
            case LocalTime time -> time;
            case String text -> LocalTime.parse(text.strip());
            default -> local(value).toLocalTime();
        };
    }

    private static OffsetDateTime instant(Object value) {
        return value instanceof OffsetDateTime instant ? instant : local(value).atOffset(UTC);
    }

    private static SkeinException failure(ErrorCode code, Type type, Value value, Class<?> wanted) {
        return new SkeinException(
                code,
                "The %s value %.100s cannot be given exactly as %s"
                        .formatted(type, ValueText.format(type, value), wanted.getSimpleName()));
    }
}
