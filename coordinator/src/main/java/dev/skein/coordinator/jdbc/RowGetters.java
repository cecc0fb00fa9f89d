package dev.skein.coordinator.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.coordinator.values.JavaValues;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.List;
import java.util.stream.DoubleStream;
import javax.sql.rowset.serial.SerialBlob;
import org.jspecify.annotations.Nullable;

/// Reads the values of a result's current row. The usual pairs of type and getter go straight to the vector, and the
/// others through [Conversions].
abstract class RowGetters extends Resource implements LabelGetters {
    /// Up to these, both a decimal's digits and its power of ten are doubles, so one division rounds correctly.
    private static final long MAX_EXACT_DOUBLE = 1L << 53;

    private static final double[] POWERS_OF_TEN =
            DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

    private final Type[] types;
    private final Vector[] vectors;
    private int row = -1;
    private boolean wasNull;

    RowGetters(List<Field> columns) {
        super("result set");
        types = columns.stream().map(Field::type).toArray(Type[]::new);
        vectors = new Vector[types.length];
    }

    /// Moves to the batch's first row.
    final void enter(Batch batch) {
        for (int column = 0; column < vectors.length; column++) {
            vectors[column] = batch.column(column);
        }
        row = 0;
    }

    final void nextRow() {
        row++;
    }

    final void leaveRows() {
        row = -1;
    }

    /// The column's vector, or null if its value is NULL.
    private @Nullable Vector read(int column) throws SQLException {
        requireOpen();
        if (row < 0) {
            throw Errors.invalid("The result set is not on a row. Call next");
        }
        Vector vector = vectors[Errors.index(column, vectors.length, "column")];
        wasNull = vector.isNull(row);
        return wasNull ? null : vector;
    }

    private <T> @Nullable T get(int column, Class<T> wanted, @Nullable Calendar zone) throws SQLException {
        Vector vector = read(column);
        try {
            return vector == null ? null : Conversions.convert(types[column - 1], vector.value(row), wanted, zone);
        } catch (RuntimeException failure) {
            throw Errors.of(failure);
        }
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        Vector vector = read(column);
        if (vector == null) {
            return null;
        }
        Type type = types[column - 1];
        return type.kind() == Type.Kind.VARCHAR ? text(vector) : JavaValues.toJava(type, vector.value(row));
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> wanted) throws SQLException {
        return get(column, wanted, null);
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        Vector vector = read(column);
        return vector != null && types[column - 1].kind() == Type.Kind.VARCHAR
                ? text(vector)
                : getObject(column, String.class);
    }

    private String text(Vector vector) {
        BytesVector entries =
                vector instanceof DictionaryVector coded ? coded.dictionary().entries() : (BytesVector) vector;
        int entry = vector instanceof DictionaryVector coded ? coded.codes()[row] : row;
        return new String(entries.data(), entries.starts()[entry], entries.lengths()[entry], UTF_8);
    }

    @Override
    public long getLong(int column) throws SQLException {
        if (read(column) instanceof LongVector longs && types[column - 1].isInteger()) {
            return longs.values()[row];
        }
        return getObject(column, Long.class) instanceof Long number ? number : 0;
    }

    @Override
    public int getInt(int column) throws SQLException {
        if (read(column) instanceof LongVector longs && types[column - 1].isInteger()) {
            long number = longs.values()[row];
            if (number == (int) number) {
                return (int) number;
            }
        }
        return getObject(column, Integer.class) instanceof Integer number ? number : 0;
    }

    @Override
    public short getShort(int column) throws SQLException {
        return getObject(column, Short.class) instanceof Short number ? number : 0;
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return getObject(column, Byte.class) instanceof Byte number ? number : 0;
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        return getObject(column, Boolean.class) instanceof Boolean truth && truth;
    }

    @Override
    public double getDouble(int column) throws SQLException {
        Vector vector = read(column);
        Type type = types[column - 1];
        if (vector instanceof DoubleVector doubles) {
            return doubles.values()[row];
        }
        if (vector instanceof LongVector longs && type.isNumeric() && type.scale() < POWERS_OF_TEN.length) {
            long digits = longs.values()[row];
            if (digits >= -MAX_EXACT_DOUBLE && digits <= MAX_EXACT_DOUBLE) {
                return digits / POWERS_OF_TEN[type.scale()];
            }
        }
        return getObject(column, Double.class) instanceof Double number ? number : 0;
    }

    @Override
    public float getFloat(int column) throws SQLException {
        return getObject(column, Float.class) instanceof Float number ? number : 0;
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        if (read(column) instanceof LongVector longs && types[column - 1].isNumeric()) {
            return BigDecimal.valueOf(longs.values()[row], types[column - 1].scale());
        }
        return getObject(column, BigDecimal.class);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return getObject(column, byte[].class);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getDate(column, null);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar zone) throws SQLException {
        return get(column, Date.class, zone);
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return getTime(column, null);
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar zone) throws SQLException {
        return get(column, Time.class, zone);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getTimestamp(column, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar zone) throws SQLException {
        return get(column, Timestamp.class, zone);
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        return getString(column) instanceof String text ? new StringReader(text) : null;
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        return getBytes(column) instanceof byte[] bytes ? new ByteArrayInputStream(bytes) : null;
    }

    @Override
    public @Nullable Blob getBlob(int column) throws SQLException {
        return getBytes(column) instanceof byte[] bytes ? new SerialBlob(bytes) : null;
    }
}
