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

    /// Every flat type, from `i` and from `h`, a hash of it that is sometimes NULL.
    private static final String ALL_TYPES = """
            SELECT h % 2 = 0 AS flag, (h % 256 - 128)::TINYINT AS i8, (h % 65536 - 32768)::SMALLINT AS i16,
                (h % 4294967296 - 2147483648)::INTEGER AS i32, (h - 9223372036854775808)::BIGINT AS i64,
                (h % 256)::UTINYINT AS u8, (h % 65536)::USMALLINT AS u16, (h % 4294967296)::UINTEGER AS u32,
                h::UBIGINT AS u64, (h % 1000)::UBIGINT AS small_u64, i AS ascending, 7 AS constant,
                (h % 1000 / 7)::FLOAT AS f32,
                CASE h % 50 WHEN 0 THEN 'nan'::DOUBLE WHEN 1 THEN '-inf'::DOUBLE ELSE h / 3 END AS f64,
                (h % 1999 - 999)::DECIMAL(4, 1) AS d4, (h % 100000 - 500)::DECIMAL(15, 2) AS d15,
                (h * 1000 - 9223372036854775808000)::DECIMAL(38, 10) AS d38, (h % 999 - 500)::DECIMAL(25, 3) AS d25,
                DATE '1969-01-01' + (h % 3000)::INTEGER AS day,
                TIME '00:00' + to_microseconds((h % 86400000000)::BIGINT) AS clock,
                make_timestamp((h % 4000000000000000 - 1000000000000000)::BIGINT) AS micros,
                make_timestamp((h % 4000000000 - 1000000000)::BIGINT * 1000)::TIMESTAMP_MS AS millis,
                make_timestamp((h % 4000000000 - 1000000000)::BIGINT)::TIMESTAMP_NS AS nanos,
                make_timestamptz((h % 4000000000000000)::BIGINT) AS zoned,
                to_months((h % 30)::INTEGER) + to_days((h % 40)::INTEGER) + to_seconds((h % 1000)::INTEGER) AS span,
                repeat('жé😀x', (h % 4)::INTEGER) || h AS text, repeat('long ', (h % 90)::INTEGER) AS padded,
                CASE WHEN h % 3 = 0 THEN '' ELSE 'k' || h % 5 END AS label, unhex(hex(h::UBIGINT)) AS bytes,
                NULL::VARCHAR AS no_text, NULL::BIGINT AS no_number
            """;

    private DuckDb() {}

    /// A query whose rows differ as much as the expression `distinct` of the row number `i` does.
    public static String allTypes(int rows, String distinct, int nullOneIn) {
        return ALL_TYPES
                + "FROM (SELECT i, CASE WHEN hash(i + 1) %% %d > 0 THEN hash(%s)::HUGEINT END AS h FROM range(%d) r(i))"
                        .formatted(nullOneIn, distinct, rows);
    }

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
        String sql =
                "SELECT %s FROM (SELECT \"%s\" AS c FROM '%s')".formatted(physical(field.type()), field.name(), file);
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
