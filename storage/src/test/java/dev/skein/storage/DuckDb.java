package dev.skein.storage;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// The oracle: writes Parquet files, and reads any file's columns as physical values.
public final class DuckDb {
    private static final Connection CONNECTION = connect();

    private DuckDb() {}

    public static Path write(Path file, String query, String... options) {
        String extra = options.length == 0 ? "" : ", " + String.join(", ", options);
        try (Statement statement = CONNECTION.createStatement()) {
            statement.execute("COPY (%s) TO '%s' (FORMAT parquet%s)".formatted(query, file, extra));
            return file;
        } catch (SQLException failure) {
            throw new AssertionError(failure);
        }
    }

    public static List<String> types(Path file) {
        return query("SELECT column_type FROM (DESCRIBE FROM '" + file + "')", rows -> rows.getString(1));
    }

    public static List<String> strings(String sql) {
        return query(sql, rows -> rows.getString(1));
    }

    public static List<Value> column(Path file, Field field) {
        String sql = "SELECT %s FROM (SELECT \"%s\" AS c FROM '%s')".formatted(physical(field.type()), field.name(), file);
        return query(sql, rows -> rows.getObject(1) == null ? Value.NULL : value(rows, field.type()));
    }

    private static String physical(Type type) {
        return switch (type.kind()) {
            case FLOAT, DOUBLE -> "c::DOUBLE";
            case VARCHAR, BLOB -> "c";
            case DECIMAL -> "replace(c::VARCHAR, '.', '')";
            case DATE -> "c - DATE '1970-01-01'";
            case TIME, TIMESTAMP, TIMESTAMPTZ -> "epoch_us(c)";
            case INTERVAL ->
                "((year(c) * 12 + month(c))::HUGEINT << 96) + (day(c)::HUGEINT << 64)"
                        + " + (hour(c) * 60 + minute(c)) * 60000000 + microsecond(c)";
            default -> "c::HUGEINT";
        };
    }

    private static Value value(ResultSet rows, Type type) throws SQLException {
        return switch (type.kind()) {
            case FLOAT, DOUBLE -> new Value.Real(rows.getDouble(1));
            case VARCHAR -> Value.text(rows.getString(1));
            case BLOB -> new Value.Bytes(Objects.requireNonNull(rows.getBytes(1)));
            default -> Value.wide(new BigInteger(rows.getString(1)));
        };
    }

    private interface RowReader<T> {
        T read(ResultSet rows) throws SQLException;
    }

    private static <T> List<T> query(String sql, RowReader<T> reader) {
        try (Statement statement = CONNECTION.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<T> result = new ArrayList<>();
            while (rows.next()) {
                result.add(reader.read(rows));
            }
            return result;
        } catch (SQLException failure) {
            throw new AssertionError(failure);
        }
    }

    private static Connection connect() {
        try {
            return DriverManager.getConnection("jdbc:duckdb:");
        } catch (SQLException failure) {
            throw new AssertionError(failure);
        }
    }
}
