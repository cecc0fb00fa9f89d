package dev.skein.exchange.arrow;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/// The Arrow type of each SQL type.
public final class ArrowTypes {
    private ArrowTypes() {}

    public static Schema schema(List<Field> columns) {
        return new Schema(columns.stream()
                .map(column -> field(column.name(), column.type(), true))
                .toList());
    }

    private static org.apache.arrow.vector.types.pojo.Field field(String name, Type type, boolean nullable) {
        List<Type> members = type.children();
        var children = switch (type.kind()) {
            case LIST -> List.of(field("item", type.element(), true));
            case MAP ->
                List.of(new org.apache.arrow.vector.types.pojo.Field(
                        "entries",
                        FieldType.notNullable(ArrowType.Struct.INSTANCE),
                        List.of(field("key", members.getFirst(), false), field("value", members.getLast(), true))));
            default ->
                IntStream.range(0, members.size())
                        .mapToObj(i -> field(
                                type.isTuple() ? "v" + (i + 1) : type.names().get(i), members.get(i), true))
                        .toList();
        };
        return new org.apache.arrow.vector.types.pojo.Field(name, new FieldType(nullable, of(type), null), children);
    }

    public static ArrowType of(Type type) {
        return switch (type.kind()) {
            case NULL -> ArrowType.Null.INSTANCE;
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT -> new ArrowType.Int(8, true);
            case SMALLINT -> new ArrowType.Int(16, true);
            case INTEGER -> new ArrowType.Int(32, true);
            case BIGINT -> new ArrowType.Int(64, true);
            case UTINYINT -> new ArrowType.Int(8, false);
            case USMALLINT -> new ArrowType.Int(16, false);
            case UINTEGER -> new ArrowType.Int(32, false);
            case UBIGINT -> new ArrowType.Int(64, false);
            case HUGEINT -> new ArrowType.Decimal(Type.MAX_PRECISION, 0, 128);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), 128);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case LIST -> ArrowType.List.INSTANCE;
            case STRUCT -> ArrowType.Struct.INSTANCE;
            case MAP -> new ArrowType.Map(false);
            case VARCHAR, JSON, UUID -> ArrowType.Utf8.INSTANCE;
            case BLOB -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME -> new ArrowType.Time(TimeUnit.MICROSECOND, 64);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
            case TIMESTAMPTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
            case INTERVAL -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
        };
    }
}
