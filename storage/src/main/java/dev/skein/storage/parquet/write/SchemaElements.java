package dev.skein.storage.parquet.write;

import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.DOUBLE;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.FLOAT;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;

/// The Parquet type of each SQL type, with both the old and the new annotation.
final class SchemaElements {
    private static final int MAX_INT_PRECISION = 9;

    private SchemaElements() {}

    static SchemaElement of(Field field) {
        field.requireSupported();
        Type type = field.type();
        SchemaElement element = new SchemaElement(field.name()).setRepetition_type(FieldRepetitionType.OPTIONAL);
        TimeUnit microseconds = TimeUnit.MICROS(new MicroSeconds());
        return switch (type.kind()) {
            case BOOLEAN -> element.setType(BOOLEAN);
            case TINYINT -> integer(element, 8, true, ConvertedType.INT_8);
            case SMALLINT -> integer(element, 16, true, ConvertedType.INT_16);
            case INTEGER, NULL -> element.setType(INT32);
            case BIGINT -> element.setType(INT64);
            case UTINYINT -> integer(element, 8, false, ConvertedType.UINT_8);
            case USMALLINT -> integer(element, 16, false, ConvertedType.UINT_16);
            case UINTEGER -> integer(element, 32, false, ConvertedType.UINT_32);
            case UBIGINT -> integer(element, 64, false, ConvertedType.UINT_64);
            case FLOAT -> element.setType(FLOAT);
            case DOUBLE -> element.setType(DOUBLE);
            case DECIMAL -> decimal(element, type);
            case VARCHAR ->
                element.setType(BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalType.STRING(new StringType()));
            case BLOB -> element.setType(BYTE_ARRAY);
            case DATE ->
                element.setType(INT32)
                        .setConverted_type(ConvertedType.DATE)
                        .setLogicalType(LogicalType.DATE(new DateType()));
            case TIME ->
                element.setType(INT64)
                        .setConverted_type(ConvertedType.TIME_MICROS)
                        .setLogicalType(LogicalType.TIME(new TimeType(false, microseconds)));
            case TIMESTAMP, TIMESTAMPTZ ->
                element.setType(INT64)
                        .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                        .setLogicalType(
                                LogicalType.TIMESTAMP(new TimestampType(type.equals(Type.TIMESTAMPTZ), microseconds)));
            case INTERVAL ->
                element.setType(FIXED_LEN_BYTE_ARRAY).setType_length(12).setConverted_type(ConvertedType.INTERVAL);
            case UUID, JSON, LIST, STRUCT, MAP ->
                throw new SkeinException(
                        ErrorCode.UNSUPPORTED,
                        "Skein cannot write a %s to Parquet. Cast column \"%s\" to VARCHAR"
                                .formatted(type, field.name()));
            case HUGEINT ->
                throw new SkeinException(
                        ErrorCode.UNSUPPORTED,
                        "Parquet has no HUGEINT. Cast column \"" + field.name() + "\" to DECIMAL(38,0)");
        };
    }

    private static SchemaElement integer(SchemaElement element, int bits, boolean signed, ConvertedType converted) {
        return element.setType(bits == 64 ? INT64 : INT32)
                .setConverted_type(converted)
                .setLogicalType(LogicalType.INTEGER(new IntType((byte) bits, signed)));
    }

    private static SchemaElement decimal(SchemaElement element, Type type) {
        if (type.precision() > Type.MAX_LONG_PRECISION) {
            element.setType(FIXED_LEN_BYTE_ARRAY).setType_length(16);
        } else {
            element.setType(type.precision() > MAX_INT_PRECISION ? INT64 : INT32);
        }
        return element.setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(type.precision())
                .setScale(type.scale())
                .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
    }
}
