package dev.skein.server.flight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;

import dev.skein.coordinator.values.JavaValues;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr.Literal;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.complex.DenseUnionVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.util.Text;
import org.jspecify.annotations.Nullable;

/// Reads the values of parameters that a client uploads, a row at a time. Each takes the SQL type of its Arrow type.
final class ParameterRows {
    private final FlightStream stream;
    private final List<String> names;
    private List<FieldVector> vectors = List.of();
    private int row;
    private int rowCount;
    private boolean ended;

    ParameterRows(FlightStream stream, List<String> names) {
        this.stream = stream;
        this.names = names;
    }

    /// In the order of the names; null at the end.
    @Nullable
    List<Literal> next() {
        try {
            while (row >= rowCount) {
                ended = ended || !stream.next();
                if (ended) {
                    return null;
                }
                row = 0;
                rowCount =
                        stream.hasRoot() && !stream.getRoot().getFieldVectors().isEmpty()
                                ? stream.getRoot().getRowCount()
                                : 0;
                vectors = rowCount > 0 ? inOrder(stream.getRoot().getFieldVectors()) : List.of();
            }
            int current = row++;
            return vectors.stream().map(vector -> read(vector, current)).toList();
        } catch (SkeinException | FlightRuntimeException failure) {
            throw failure;
        } catch (ArithmeticException | DateTimeException _) {
            throw JavaValues.outOfRange();
        } catch (RuntimeException malformed) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "The parameters are not valid Arrow data", malformed);
        }
    }

    /// Named parameters go by the columns' names if any column has such a name. All others go by position.
    private List<FieldVector> inOrder(List<FieldVector> columns) {
        if (columns.size() != names.size()) {
            throw invalid("The statement takes %d parameter values, and was given %d"
                    .formatted(names.size(), columns.size()));
        }
        Map<String, FieldVector> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        columns.forEach(column -> byName.put(String.valueOf(column.getName()).replaceFirst("^\\$", ""), column));
        if (names.getFirst().equals("1") || names.stream().noneMatch(byName::containsKey)) {
            return columns;
        }
        return names.stream()
                .map(name -> {
                    FieldVector column = byName.get(name);
                    if (column == null) {
                        throw invalid("The parameter $" + name + " has no value");
                    }
                    return column;
                })
                .toList();
    }

    private Literal read(ValueVector vector, int index) {
        if (vector instanceof DenseUnionVector union) {
            return read(union.getVectorByType(union.getTypeId(index)), union.getOffset(index));
        }
        if (vector.isNull(index)) {
            return JavaValues.NULL;
        }
        if (vector.getField().getDictionary() instanceof DictionaryEncoding encoding) {
            int code = Math.toIntExact(((BaseIntVector) vector).getValueAsLong(index));
            return read(stream.getDictionaryProvider().lookup(encoding.getId()).getVector(), code);
        }
        return switch (vector.getField().getType()) {
            case ArrowType.Int type -> integer(type, vector, index);
            case ArrowType.Decimal type -> decimal(type, (BigDecimal) vector.getObject(index));
            case ArrowType type
            when type.isComplex() ->
                throw new SkeinException(
                        ErrorCode.UNSUPPORTED, "A parameter of the Arrow type " + type + " is not supported");
            default -> JavaValues.toSql(object(vector, index));
        };
    }

    private static Object object(ValueVector vector, int index) {
        return switch (vector.getField().getType()) {
            case ArrowType.Date type when type.getUnit() == DateUnit.DAY -> LocalDate.ofEpochDay(count(vector, index));
            case ArrowType.Date _ -> LocalDate.ofInstant(Instant.ofEpochMilli(count(vector, index)), UTC);
            case ArrowType.Time type ->
                LocalTime.ofNanoOfDay(span(type.getUnit(), vector, index).toNanos());
            case ArrowType.Timestamp type -> {
                Instant instant = Instant.EPOCH.plus(span(type.getUnit(), vector, index));
                boolean local = type.getTimezone() == null || type.getTimezone().isEmpty();
                yield local ? LocalDateTime.ofInstant(instant, UTC) : instant;
            }
            default ->
                switch (vector.getObject(index)) {
                    case Text text -> decode(text);
                    case PeriodDuration both -> JavaValues.interval(both.getPeriod(), both.getDuration());
                    case Object _ when vector instanceof Float2Vector halves -> halves.getValueAsFloat(index);
                    case Object other -> other;
                };
        };
    }

    /// A value that was widened has lost its own type, and takes the one that it would have as a literal.
    private static Literal integer(ArrowType.Int type, ValueVector vector, int index) {
        long number = ((BaseIntVector) vector).getValueAsLong(index);
        if (type.getIsSigned()) {
            boolean narrows =
                    number == (int) number && vector.getField().getMetadata().containsKey(ArrowSchemas.WIDENED);
            return narrows ? JavaValues.toSql((int) number) : JavaValues.toSql(vector.getObject(index));
        }
        return new Literal(
                Value.wide(new BigInteger(Long.toUnsignedString(number))),
                switch (type.getBitWidth()) {
                    case Byte.SIZE -> Type.UTINYINT;
                    case Short.SIZE -> Type.USMALLINT;
                    case Integer.SIZE -> Type.UINTEGER;
                    default -> Type.UBIGINT;
                });
    }

    private static Literal decimal(ArrowType.Decimal type, BigDecimal number) {
        Literal least = JavaValues.toSql(number);
        boolean declared = type.getScale() == least.type().scale()
                && type.getPrecision() >= least.type().precision()
                && type.getPrecision() <= Type.MAX_PRECISION;
        return declared ? new Literal(least.value(), Type.decimal(type.getPrecision(), type.getScale())) : least;
    }

    private static Duration span(TimeUnit unit, ValueVector vector, int index) {
        return Duration.of(
                count(vector, index),
                switch (unit) {
                    case SECOND -> ChronoUnit.SECONDS;
                    case MILLISECOND -> ChronoUnit.MILLIS;
                    case MICROSECOND -> ChronoUnit.MICROS;
                    case NANOSECOND -> ChronoUnit.NANOS;
                });
    }

    /// The days, seconds or finer units that a date, time or timestamp is stored as.
    private static long count(ValueVector vector, int index) {
        long width = ((BaseFixedWidthVector) vector).getTypeWidth();
        return width == Long.BYTES
                ? vector.getDataBuffer().getLong(width * index)
                : vector.getDataBuffer().getInt(width * index);
    }

    private static CharSequence decode(Text text) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(text.copyBytes()));
        } catch (CharacterCodingException _) {
            throw invalid("A parameter's text is not valid UTF-8");
        }
    }

    private static SkeinException invalid(String message) {
        return new SkeinException(ErrorCode.INVALID_INPUT, message);
    }
}
