package dev.skein.coordinator.values;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// How the drivers describe a SQL type.
///
/// @param code one of [Types]; an unsigned integer has that of a signed one that holds it
/// @param javaClass the class of the objects that [JavaValues#toJava] gives
/// @param size the most digits of a number, or characters of anything else
public record ClientType(Type type, int code, Class<?> javaClass, int size) {
    private static final int MICROSECOND_DIGITS = 6;

    public static ClientType of(Type type) {
        return switch (type.kind()) {
            case NULL -> new ClientType(type, Types.NULL, Object.class, 0);
            case BOOLEAN -> new ClientType(type, Types.BOOLEAN, Boolean.class, 1);
            case TINYINT -> new ClientType(type, Types.TINYINT, Byte.class, 3);
            case SMALLINT -> new ClientType(type, Types.SMALLINT, Short.class, 5);
            case INTEGER -> new ClientType(type, Types.INTEGER, Integer.class, 10);
            case BIGINT -> new ClientType(type, Types.BIGINT, Long.class, 19);
            case HUGEINT -> new ClientType(type, Types.NUMERIC, BigInteger.class, 39);
            case UTINYINT -> new ClientType(type, Types.SMALLINT, Short.class, 3);
            case USMALLINT -> new ClientType(type, Types.INTEGER, Integer.class, 5);
            case UINTEGER -> new ClientType(type, Types.BIGINT, Long.class, 10);
            case UBIGINT -> new ClientType(type, Types.NUMERIC, BigInteger.class, 20);
            case FLOAT -> new ClientType(type, Types.REAL, Float.class, 9);
            case DOUBLE -> new ClientType(type, Types.DOUBLE, Double.class, 17);
            case DECIMAL -> new ClientType(type, Types.DECIMAL, BigDecimal.class, type.precision());
            case VARCHAR -> new ClientType(type, Types.VARCHAR, String.class, Integer.MAX_VALUE);
            case BLOB -> new ClientType(type, Types.VARBINARY, byte[].class, Integer.MAX_VALUE);
            case DATE -> new ClientType(type, Types.DATE, LocalDate.class, 10);
            case TIME -> new ClientType(type, Types.TIME, LocalTime.class, 15);
            case TIMESTAMP -> new ClientType(type, Types.TIMESTAMP, LocalDateTime.class, 26);
            case TIMESTAMPTZ -> new ClientType(type, Types.TIMESTAMP_WITH_TIMEZONE, OffsetDateTime.class, 29);
            case UUID -> new ClientType(type, Types.OTHER, UUID.class, 36);
            case JSON -> new ClientType(type, Types.OTHER, String.class, Integer.MAX_VALUE);
            case LIST -> new ClientType(type, Types.JAVA_OBJECT, List.class, Integer.MAX_VALUE);
            case STRUCT, MAP ->
                new ClientType(type, Types.JAVA_OBJECT, type.isTuple() ? List.class : Map.class, Integer.MAX_VALUE);
            case INTERVAL -> new ClientType(type, Types.OTHER, String.class, 70);
        };
    }

    /// Every type that can be written, at its widest. By code, and the closest match for each code first.
    public static List<ClientType> all() {
        return Arrays.stream(Type.Kind.values())
                .filter(kind -> kind != Type.Kind.NULL && !Type.of(kind).isNested())
                .map(kind -> of(kind == Type.Kind.DECIMAL ? Type.decimal(Type.MAX_PRECISION, 0) : Type.of(kind)))
                .sorted(Comparator.comparingInt(ClientType::code))
                .toList();
    }

    /// A column's type as DESCRIBE spells it.
    public static String nameOf(Field column) {
        return column.unsupportedType() == null ? column.type().toString() : column.unsupportedType();
    }

    /// Without precision and scale.
    public String name() {
        return type.isDecimal() || code == Types.NULL ? type.kind().name() : type.toString();
    }

    /// The digits after the point, of a number or of seconds.
    public int scale() {
        return switch (type.kind()) {
            case TIME, TIMESTAMP, TIMESTAMPTZ -> MICROSECOND_DIGITS;
            default -> type.scale();
        };
    }

    public int maxScale() {
        return type.isDecimal() ? Type.MAX_PRECISION : scale();
    }

    public boolean isUnsigned() {
        return switch (type.kind()) {
            case UTINYINT, USMALLINT, UINTEGER, UBIGINT -> true;
            default -> false;
        };
    }

    public boolean isSigned() {
        return type.isNumeric() && !isUnsigned();
    }

    public boolean isText() {
        return code == Types.VARCHAR;
    }

    /// Whether LIKE applies, in the code that JDBC and ODBC share.
    public int searchability() {
        return isText() ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic;
    }

    /// What stands on each side of a literal.
    public @Nullable String quote() {
        return type.isNumeric() || code == Types.BOOLEAN ? null : "'";
    }

    public @Nullable Integer radix() {
        return type.isNumeric() ? 10 : null;
    }
}
