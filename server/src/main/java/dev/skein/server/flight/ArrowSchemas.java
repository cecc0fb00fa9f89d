package dev.skein.server.flight;

import dev.skein.coordinator.values.ClientType;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.exchange.arrow.ArrowTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.flight.sql.FlightSqlColumnMetadata;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/// The schemas that clients are told, with Flight SQL's metadata on each field.
final class ArrowSchemas {
    /// Marks a parameter that is offered as a 64-bit integer, though its place asks for a narrower one.
    static final String WIDENED = "skein:widened";

    private static final int MILLISECOND_TIME_BITS = 32;

    private ArrowSchemas() {}

    static Schema ofColumns(List<Field> columns) {
        var plain = ArrowTypes.schema(columns.stream()
                        .map(column -> new Field(column.name(), sentAs(column.type())))
                        .toList())
                .getFields();
        return new Schema(IntStream.range(0, columns.size())
                .mapToObj(index -> field(
                        plain.get(index).getName(),
                        plain.get(index).getType(),
                        describe(columns.get(index)),
                        plain.get(index).getChildren()))
                .toList());
    }

    /// The stock JDBC driver reads an unsigned integer's top bit as a sign, so each travels as a type that holds it.
    static Type sentAs(Type type) {
        return switch (type.kind()) {
            case UTINYINT -> Type.SMALLINT;
            case USMALLINT -> Type.INTEGER;
            case UINTEGER -> Type.BIGINT;
            case UBIGINT -> Type.decimal(ClientType.of(type).size(), 0);
            default -> type;
        };
    }

    /// The stock JDBC driver forces each value into the type that it is offered, without a check. It drops an
    /// integer's high bits, and writes milliseconds whatever the unit. These types are the ones that it fills
    /// rightly.
    static Schema ofParameters(List<Field> parameters) {
        return new Schema(parameters.stream().map(ArrowSchemas::parameter).toList());
    }

    private static org.apache.arrow.vector.types.pojo.Field parameter(Field parameter) {
        Type type = parameter.type();
        Map<String, String> metadata = new HashMap<>(type.equals(Type.NULL) ? Map.of() : describe(parameter));
        if (type.isInteger() && !type.equals(Type.BIGINT)) {
            metadata.put(WIDENED, "true");
        }
        ArrowType offered = switch (type.kind()) {
            case NULL, INTERVAL, LIST, STRUCT, MAP -> ArrowTypes.of(Type.VARCHAR);
            case TIME -> new ArrowType.Time(TimeUnit.MILLISECOND, MILLISECOND_TIME_BITS);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MILLISECOND, null);
            case TIMESTAMPTZ -> new ArrowType.Timestamp(TimeUnit.MILLISECOND, "UTC");
            default -> ArrowTypes.of(type.isInteger() ? Type.BIGINT : type);
        };
        return field(parameter.name(), offered, metadata, List.of());
    }

    private static Map<String, String> describe(Field column) {
        ClientType type = ClientType.of(column.type());
        return new FlightSqlColumnMetadata.Builder()
                .typeName(ClientType.nameOf(column))
                .precision(type.size())
                .scale(type.scale())
                .isCaseSensitive(type.isText())
                .isAutoIncrement(false)
                .isReadOnly(true)
                .isSearchable(true)
                .build()
                .getMetadataMap();
    }

    private static org.apache.arrow.vector.types.pojo.Field field(
            String name,
            ArrowType type,
            Map<String, String> metadata,
            List<org.apache.arrow.vector.types.pojo.Field> children) {
        return new org.apache.arrow.vector.types.pojo.Field(name, new FieldType(true, type, null, metadata), children);
    }
}
