package dev.skein.coordinator.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr.Literal;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.cast.ValueText;
import dev.skein.functions.nested.Nested;
import dev.skein.functions.number.Int128;
import dev.skein.functions.time.Civil;
import dev.skein.functions.time.Intervals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Values as Java objects, and back. `infinity`, `-infinity` and the time 24:00 are the `MAX` and `MIN` of their
/// classes. Time finer than a microsecond is cut off.
public final class JavaValues {
    public static final Literal NULL = new Literal(Value.NULL, Type.NULL);
    private static final int HUGEINT_BITS = 128;
    private static final int NANOS_PER_MICRO = 1000;

    private JavaValues() {}

    /// An object of the type's [ClientType#javaClass].
    public static @Nullable Object toJava(Type type, Value value) {
        if (value.isNull()) {
            return null;
        }
        long number = value instanceof Value.Int(long whole) ? whole : 0;
        return switch (type.kind()) {
            case NULL -> null;
            case BOOLEAN -> number != 0;
            case TINYINT -> Byte.valueOf((byte) number);
            case SMALLINT, UTINYINT -> Short.valueOf((short) number);
            case INTEGER, USMALLINT -> Integer.valueOf((int) number);
            case BIGINT, UINTEGER -> Long.valueOf(number);
            case HUGEINT, UBIGINT -> integer(value);
            case FLOAT -> Float.valueOf((float) ((Value.Real) value).value());
            case DOUBLE -> Double.valueOf(((Value.Real) value).value());
            case DECIMAL ->
                value instanceof Value.Int
                        ? BigDecimal.valueOf(number, type.scale())
                        : new BigDecimal(integer(value), type.scale());
            case UUID -> UUID.fromString(ValueText.format(type, value));
            case LIST, STRUCT, MAP -> collection(type, Nested.values(type, (Value.Bytes) value));
            case VARCHAR, JSON, INTERVAL -> ValueText.format(type, value);
            case BLOB -> ((Value.Bytes) value).value().clone();
            case DATE ->
                Math.abs(number) == Civil.INFINITE_DATE
                        ? (number > 0 ? LocalDate.MAX : LocalDate.MIN)
                        : LocalDate.ofEpochDay(number);
            case TIME -> number == Civil.DAY ? LocalTime.MAX : LocalTime.ofNanoOfDay(number * NANOS_PER_MICRO);
            case TIMESTAMP ->
                Math.abs(number) == Civil.INFINITE_TIMESTAMP
                        ? (number > 0 ? LocalDateTime.MAX : LocalDateTime.MIN)
                        : LocalDateTime.ofInstant(instant(number), UTC);
            case TIMESTAMPTZ ->
                Math.abs(number) == Civil.INFINITE_TIMESTAMP
                        ? (number > 0 ? OffsetDateTime.MAX : OffsetDateTime.MIN)
                        : instant(number).atOffset(UTC);
        };
    }

    /// A value of the type that DuckDB gives an object of this class.
    public static Literal toSql(@Nullable Object object) {
        try {
            return convert(object);
        } catch (ArithmeticException _) {
            throw outOfRange();
        }
    }

    @SuppressWarnings({"JavaPeriodGetDays", "UnnecessaryLongToIntConversion"}) // Months and days stay apart.
    public static Literal interval(Period period, Duration time) {
        long calendar = Intervals.calendar(Math.toIntExact(period.toTotalMonths()), period.getDays());
        return new Literal(Value.wide(calendar, time.dividedBy(ChronoUnit.MICROS.getDuration())), Type.INTERVAL);
    }

    public static SkeinException outOfRange() {
        return new SkeinException(ErrorCode.OVERFLOW, "A parameter's value is out of the range of its SQL type");
    }

    /// A `List`, or a `Map` that keeps the order of the fields or entries.
    private static Object collection(Type type, List<Value> members) {
        List<@Nullable Object> objects = new ArrayList<>();
        for (Value member : members) {
            objects.add(toJava(type.member(objects.size()), member));
        }
        if (type.kind() == Type.Kind.LIST || type.isTuple()) {
            return objects;
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < objects.size(); i++) {
            if (type.kind() == Type.Kind.STRUCT) {
                map.put(type.names().get(i), objects.get(i));
            } else if (objects.get(i) instanceof Map<?, ?> entry) {
                map.put(entry.get("key"), entry.get("value"));
            }
        }
        return map;
    }

    private static Literal convert(@Nullable Object object) {
        return switch (object) {
            case null -> NULL;
            case Literal converted -> converted;
            case Boolean truth -> whole(truth ? 1 : 0, Type.BOOLEAN);
            case Byte number -> whole(number, Type.TINYINT);
            case Short number -> whole(number, Type.SMALLINT);
            case Integer number -> whole(number, Type.INTEGER);
            case Long number -> whole(number, Type.BIGINT);
            case BigInteger number
            when number.bitLength() < HUGEINT_BITS -> new Literal(Value.wide(number), Type.HUGEINT);
            case BigInteger _ -> throw outOfRange();
            case Float number -> new Literal(new Value.Real(number), Type.FLOAT);
            case Double number -> new Literal(new Value.Real(number), Type.DOUBLE);
            case BigDecimal number -> decimal(number);
            case CharSequence _, Character _ -> text(object.toString());
            case UUID id ->
                new Literal(
                        Value.wide(id.getMostSignificantBits() ^ Long.MIN_VALUE, id.getLeastSignificantBits()),
                        Type.UUID);
            case byte[] bytes -> new Literal(new Value.Bytes(bytes.clone()), Type.BLOB);
            case LocalDate date -> whole(days(date), Type.DATE);
            case LocalTime time ->
                whole(time.equals(LocalTime.MAX) ? Civil.DAY : time.toNanoOfDay() / NANOS_PER_MICRO, Type.TIME);
            case LocalDateTime time ->
                whole(micros(time.toInstant(UTC), time, LocalDateTime.MIN, LocalDateTime.MAX), Type.TIMESTAMP);
            case OffsetDateTime time ->
                whole(micros(time.toInstant(), time, OffsetDateTime.MIN, OffsetDateTime.MAX), Type.TIMESTAMPTZ);
            case ZonedDateTime time -> convert(time.toInstant());
            case Instant time -> whole(micros(time, time, Instant.MIN, Instant.MAX), Type.TIMESTAMPTZ);
            case Duration time -> interval(Period.ZERO, time);
            case Period period -> interval(period, Duration.ZERO);
            case Date _, Time _, Timestamp _ -> convert(LegacyTimes.toLocal((java.util.Date) object, null));
            default ->
                throw new SkeinException(
                        ErrorCode.UNSUPPORTED,
                        "A parameter of the class %s is not supported. Pass its text"
                                .formatted(object.getClass().getName()));
        };
    }

    private static Literal whole(long number, Type type) {
        return new Literal(new Value.Int(number), type);
    }

    private static Literal text(String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "A parameter's text holds half of a surrogate pair");
        }
        return new Literal(Value.text(text), Type.VARCHAR);
    }

    private static Literal decimal(BigDecimal number) {
        long scale = Math.max(0, number.scale());
        long precision = Math.max(0, (long) number.precision() - number.scale()) + scale;
        if (precision > Type.MAX_PRECISION) {
            throw outOfRange();
        }
        return new Literal(
                Value.wide(number.setScale((int) scale).unscaledValue()), Type.decimal((int) precision, (int) scale));
    }

    private static long days(LocalDate date) {
        if (date.equals(LocalDate.MAX) || date.equals(LocalDate.MIN)) {
            return Long.signum(date.toEpochDay()) * Civil.INFINITE_DATE;
        }
        if (!Civil.FINITE_DATES.contains(date.toEpochDay())) {
            throw outOfRange();
        }
        return date.toEpochDay();
    }

    private static long micros(Instant instant, Object given, Object least, Object greatest) {
        if (given.equals(least) || given.equals(greatest)) {
            return Long.signum(instant.getEpochSecond()) * Civil.INFINITE_TIMESTAMP;
        }
        long micros = Math.addExact(
                Math.multiplyExact(instant.getEpochSecond(), Civil.SECOND), instant.getNano() / NANOS_PER_MICRO);
        if (!Civil.FINITE_TIMESTAMPS.contains(micros)) {
            throw outOfRange();
        }
        return micros;
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    private static BigInteger integer(Value value) {
        return value instanceof Value.Wide(long high, long low)
                ? Int128.toBigInteger(high, low)
                : BigInteger.valueOf(((Value.Int) value).value());
    }
}
