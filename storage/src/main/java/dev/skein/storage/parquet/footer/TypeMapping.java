package dev.skein.storage.parquet.footer;

import static dev.skein.storage.parquet.encoding.FormatException.require;
import static dev.skein.storage.parquet.encoding.FormatException.required;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.skein.core.type.Type;
import java.util.Objects;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Gives a leaf of a Parquet schema the SQL type that DuckDB gives it. Every method returns null if Skein has no such
/// type, or if the annotation does not suit the physical type.
final class TypeMapping {
    private final SchemaElement leaf;
    private final org.apache.parquet.format.Type physical;
    private final int width;

    private TypeMapping(SchemaElement leaf) {
        this.leaf = leaf;
        this.physical = required(leaf.getType());
        this.width = switch (physical) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case BYTE_ARRAY -> 0;
            case FIXED_LEN_BYTE_ARRAY -> leaf.getType_length();
        };
        require(width > 0 || physical == BYTE_ARRAY, "a column of a fixed length has no length");
    }

    static @Nullable StoredType of(SchemaElement leaf) {
        TypeMapping mapping = new TypeMapping(leaf);
        LogicalType logical = logicalType(leaf);
        return logical == null ? mapping.converted(leaf.getConverted_type()) : mapping.logical(logical);
    }

    /// A name for the type of a column that cannot be read.
    static String describe(SchemaElement element) {
        LogicalType logical = logicalType(element);
        if (logical != null) {
            if (logical.isSetTIME() && logical.getTIME().isIsAdjustedToUTC()) {
                return "TIME WITH TIME ZONE";
            }
            return logical.isSetDECIMAL()
                    ? "DECIMAL(" + logical.getDECIMAL().getPrecision() + ","
                            + logical.getDECIMAL().getScale() + ")"
                    : logical.getSetField().getFieldName();
        }
        return Objects.toString(element.getConverted_type(), "STRUCT");
    }

    /// An annotation from a later version of the format arrives empty, and the format says to ignore it.
    private static @Nullable LogicalType logicalType(SchemaElement element) {
        LogicalType logical = element.getLogicalType();
        return logical != null && logical.isSet() ? logical : null;
    }

    private StoredType plain() {
        return switch (physical) {
            case BOOLEAN -> as(Type.BOOLEAN, Conversion.NONE);
            case INT32 -> as(Type.INTEGER, Conversion.NONE);
            case INT64 -> as(Type.BIGINT, Conversion.NONE);
            case INT96 -> as(Type.TIMESTAMP, Conversion.INT96);
            case FLOAT -> as(Type.FLOAT, Conversion.NONE);
            case DOUBLE -> as(Type.DOUBLE, Conversion.NONE);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> as(Type.BLOB, Conversion.NONE);
        };
    }

    private @Nullable StoredType logical(LogicalType logical) {
        return switch (logical.getSetField()) {
            case STRING, ENUM, JSON -> bytes(Type.VARCHAR);
            case BSON -> bytes(Type.BLOB);
            case DECIMAL ->
                decimal(
                        logical.getDECIMAL().getPrecision(),
                        logical.getDECIMAL().getScale());
            case DATE -> when(physical == INT32, Type.DATE, Conversion.NONE);
            case TIME ->
                logical.getTIME().isIsAdjustedToUTC()
                        ? null
                        : time(Type.TIME, required(logical.getTIME().getUnit()));
            case TIMESTAMP ->
                time(
                        logical.getTIMESTAMP().isIsAdjustedToUTC() ? Type.TIMESTAMPTZ : Type.TIMESTAMP,
                        required(logical.getTIMESTAMP().getUnit()));
            case INTEGER ->
                integer(logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned());
            case FLOAT16 -> when(physical == FIXED_LEN_BYTE_ARRAY && width == 2, Type.FLOAT, Conversion.HALF_FLOAT);
            case UNKNOWN -> converted(leaf.getConverted_type());
            default -> null;
        };
    }

    private @Nullable StoredType converted(@Nullable ConvertedType converted) {
        return switch (converted) {
            case null -> plain();
            case UTF8, ENUM, JSON -> bytes(Type.VARCHAR);
            case BSON -> bytes(Type.BLOB);
            case DECIMAL -> decimal(leaf.getPrecision(), leaf.getScale());
            case DATE -> when(physical == INT32, Type.DATE, Conversion.NONE);
            case TIME_MILLIS -> when(physical == INT32, Type.TIME, Conversion.MILLISECONDS);
            case TIME_MICROS -> when(physical == INT64, Type.TIME, Conversion.NONE);
            case TIMESTAMP_MILLIS -> when(physical == INT64, Type.TIMESTAMP, Conversion.MILLISECONDS);
            case TIMESTAMP_MICROS -> when(physical == INT64, Type.TIMESTAMP, Conversion.NONE);
            case INT_8 -> integer(8, true);
            case INT_16 -> integer(16, true);
            case INT_32 -> integer(32, true);
            case INT_64 -> integer(64, true);
            case UINT_8 -> integer(8, false);
            case UINT_16 -> integer(16, false);
            case UINT_32 -> integer(32, false);
            case UINT_64 -> integer(64, false);
            case INTERVAL -> when(physical == FIXED_LEN_BYTE_ARRAY && width == 12, Type.INTERVAL, Conversion.INTERVAL);
            case MAP, MAP_KEY_VALUE, LIST -> null;
        };
    }

    private @Nullable StoredType integer(int bits, boolean signed) {
        if (physical != (bits == 64 ? INT64 : INT32)) {
            return null;
        }
        return switch (bits) {
            case 8 -> as(signed ? Type.TINYINT : Type.UTINYINT, Conversion.NONE);
            case 16 -> as(signed ? Type.SMALLINT : Type.USMALLINT, Conversion.NONE);
            case 32 -> signed ? plain() : as(Type.UINTEGER, Conversion.UNSIGNED_INT);
            case 64 -> signed ? plain() : as(Type.UBIGINT, Conversion.UNSIGNED_LONG);
            default -> null;
        };
    }

    private @Nullable StoredType decimal(int precision, int scale) {
        if (precision < 1 || precision > Type.MAX_PRECISION || scale < 0 || scale > precision) {
            return null;
        }
        Type type = Type.decimal(precision, scale);
        return isBytes()
                ? as(type, Conversion.BIG_ENDIAN)
                : when(physical == INT32 || physical == INT64, type, Conversion.NONE);
    }

    private @Nullable StoredType time(Type type, TimeUnit unit) {
        if (unit.isSetMILLIS()) {
            return when(physical == (type.equals(Type.TIME) ? INT32 : INT64), type, Conversion.MILLISECONDS);
        }
        if (unit.isSetNANOS()) {
            boolean zoned = type.equals(Type.TIMESTAMPTZ);
            return when(physical == INT64, type, zoned ? Conversion.NANOSECONDS_TRUNCATED : Conversion.NANOSECONDS);
        }
        return when(physical == INT64 && unit.isSetMICROS(), type, Conversion.NONE);
    }

    private @Nullable StoredType bytes(Type type) {
        return when(isBytes(), type, Conversion.NONE);
    }

    private boolean isBytes() {
        return physical == BYTE_ARRAY || physical == FIXED_LEN_BYTE_ARRAY;
    }

    private @Nullable StoredType when(boolean suits, Type type, Conversion conversion) {
        return suits ? as(type, conversion) : null;
    }

    private StoredType as(Type type, Conversion conversion) {
        return new StoredType(type, physical, width, conversion);
    }
}
