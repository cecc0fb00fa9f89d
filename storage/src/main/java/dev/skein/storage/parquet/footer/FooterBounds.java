package dev.skein.storage.parquet.footer;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Value;
import dev.skein.core.type.ValueOrder;
import dev.skein.storage.RowBlock.Bounds;
import dev.skein.storage.parquet.encoding.FormatException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/// Turns one column's statistics into bounds in SQL's order. Whatever is doubtful becomes unknown.
final class FooterBounds {
    private static final int LONGEST_TEXT = 64;
    /// Arrow's C++ writer compared decimals in byte arrays wrongly before its version 4.
    private static final Pattern WRONG_DECIMAL_ORDER = Pattern.compile("parquet-cpp(-arrow)? version [0-3]\\.");

    private final StoredType stored;
    private final boolean trustsOrder;

    FooterBounds(StoredType stored, @Nullable ColumnOrder order, @Nullable String writer) {
        this.stored = stored;
        boolean wrongDecimals = stored.conversion() == Conversion.BIG_ENDIAN
                && writer != null
                && WRONG_DECIMAL_ORDER.matcher(writer).lookingAt();
        this.trustsOrder = (order == null || order.isSet()) && !wrongDecimals;
    }

    Bounds of(@Nullable Statistics statistics, int rows) {
        if (statistics == null) {
            return new Bounds(Value.NULL, Value.NULL, true, true);
        }
        long nulls = statistics.isSetNull_count() ? statistics.getNull_count() : -1;
        Value min = Value.NULL;
        Value max = Value.NULL;
        if (statistics.isSetMin_value() && statistics.isSetMax_value() && trustsOrder) {
            min = value(statistics.getMin_value());
            max = value(statistics.getMax_value());
        } else if (statistics.isSetMin() && statistics.isSetMax() && hasSignedOrder()) {
            min = value(statistics.getMin());
            max = value(statistics.getMax());
        }
        if (min.isNull() || max.isNull() || ValueOrder.compare(min, max) > 0) {
            return new Bounds(Value.NULL, Value.NULL, nulls != 0, nulls != rows);
        }
        return new Bounds(lower(min), upper(max, statistics), nulls != 0, nulls != rows);
    }

    /// The deprecated minimum and maximum were found by signed comparison, whatever the type.
    private boolean hasSignedOrder() {
        return switch (stored.physical()) {
            case BOOLEAN, FLOAT, DOUBLE -> true;
            case INT32, INT64 ->
                switch (stored.type().kind()) {
                    case UTINYINT, USMALLINT, UINTEGER, UBIGINT -> false;
                    default -> true;
                };
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> false;
        };
    }

    private static Value lower(Value min) {
        return switch (min) {
            case Value.Real(double number) when number == 0 -> new Value.Real(-0.0);
            case Value.Bytes(byte[] text)
            when text.length > LONGEST_TEXT -> new Value.Bytes(Arrays.copyOf(text, LONGEST_TEXT));
            default -> min;
        };
    }

    /// NaN is the largest number in SQL, and writers leave it out of their maximum.
    private static Value upper(Value max, Statistics statistics) {
        return switch (max) {
            case Value.Real(double number) ->
                statistics.isSetNan_count() && statistics.getNan_count() == 0
                        ? new Value.Real(number + 0.0)
                        : Value.NULL;
            case Value.Bytes(byte[] text) when text.length > LONGEST_TEXT -> Value.NULL;
            default -> max;
        };
    }

    private Value value(byte[] bytes) {
        if (stored.type().layout() == Layout.BYTES) {
            return new Value.Bytes(bytes);
        }
        if (bytes.length == 0 || (stored.width() > 0 && bytes.length != stored.width())) {
            return Value.NULL;
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return switch (stored.conversion()) {
            case INT96, INTERVAL -> Value.NULL;
            case HALF_FLOAT -> real(Float.float16ToFloat(buffer.getShort()));
            case UNSIGNED_LONG -> Value.wide(0, buffer.getLong());
            case BIG_ENDIAN -> bytes.length > 16 ? Value.NULL : Value.wide(new BigInteger(bytes));
            default ->
                switch (stored.physical()) {
                    case BOOLEAN -> new Value.Int(bytes[0]);
                    case FLOAT -> real(buffer.getFloat());
                    case DOUBLE -> real(buffer.getDouble());
                    case INT32 -> integer(buffer.getInt());
                    default -> integer(buffer.getLong());
                };
        };
    }

    private static Value real(double number) {
        return Double.isNaN(number) ? Value.NULL : new Value.Real(number);
    }

    /// A value that cannot be converted is an error only if a query reads it.
    private Value integer(long number) {
        try {
            return new Value.Int(stored.conversion().apply(number));
        } catch (FormatException _) {
            return Value.NULL;
        }
    }
}
