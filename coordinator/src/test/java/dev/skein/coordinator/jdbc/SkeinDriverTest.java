package dev.skein.coordinator.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SkeinDriverTest {
    private static final String URL = "jdbc:skein:;memory=64m;threads=2";
    private static final String SILENT = "SELECT sum(range % 7) FROM range(9000000000000)";

    private Connection connection;
    private Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection(URL, "anyone", "");
        statement = connection.createStatement();
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
        assertThat(statement.isClosed()).isTrue();
    }

    @Test
    void nestedValuesAreReadable() throws SQLException {
        UUID id = UUID.fromString("550e8400-e29b-41d4-a716-446655440000");
        ResultSet row = statement.executeQuery("SELECT [1, NULL], {'a': 'x'}, map{'k': 2}, '" + id + "'::UUID");
        assertThat(row.next()).isTrue();
        assertThat(row.getObject(1)).isEqualTo(Arrays.asList(1, null));
        assertThat(row.getString(1)).isEqualTo("[1, NULL]");
        assertThat(row.getObject(2)).isEqualTo(Map.of("a", "x"));
        assertThat(row.getObject(3)).isEqualTo(Map.of("k", 2));
        assertThat(row.getObject(4)).isEqualTo(id);
    }

    @Test
    void everyObjectComesBackAsItWasSet() throws SQLException {
        PreparedStatement echo = connection.prepareStatement("SELECT ?");
        for (Object value : List.of(
                true,
                (byte) -128,
                (short) 300,
                Integer.MIN_VALUE,
                Long.MAX_VALUE,
                BigInteger.TWO.pow(127).negate(),
                0.1f,
                -0.0,
                Double.NaN,
                new BigDecimal("0.050"),
                new BigDecimal("9".repeat(37) + ".9"),
                "",
                "ж'\0😀",
                new byte[] {0, -1},
                LocalDate.of(-44, 3, 15),
                LocalDate.MAX,
                LocalTime.of(1, 2, 3, 4000),
                LocalTime.MAX,
                LocalDateTime.of(1969, 12, 31, 23, 59, 59, 999_999_000),
                LocalDateTime.MIN,
                OffsetDateTime.MAX,
                UUID.fromString("f0000000-0000-4000-8000-00000000000a"),
                OffsetDateTime.parse("2024-02-29T01:02:03Z"))) {
            echo.setObject(1, value);
            ResultSet row = first(echo.executeQuery());
            assertThat(row.getObject(1)).isEqualTo(value);
            assertThat(row.getMetaData().getColumnClassName(1))
                    .isEqualTo(value.getClass().getName());
            assertThat(echo.getMetaData().getColumnTypeName(1))
                    .isEqualTo(row.getMetaData().getColumnTypeName(1));
        }
        echo.setObject(1, "12", Types.INTEGER);
        assertThat(first(echo.executeQuery()).getObject(1)).isEqualTo(12);
        assertFails(() -> echo.setObject(1, new BigDecimal("1e999999999")), ErrorCode.OVERFLOW);
        assertFails(() -> echo.setObject(1, LocalDate.of(9_000_000, 1, 1)), ErrorCode.OVERFLOW);
        assertFails(() -> echo.setString(1, "\uD800"), ErrorCode.INVALID_INPUT);
        assertFails(() -> echo.setObject(1, new Object()), ErrorCode.UNSUPPORTED);
        assertFails(() -> echo.setInt(2, 0), ErrorCode.INVALID_INPUT);
        echo.clearParameters();
        assertFails(echo::execute, ErrorCode.INVALID_INPUT);
    }

    @Test
    void gettersAreExactOrFail() throws SQLException {
        ResultSet row = first(
                statement.executeQuery(
                        "SELECT 3000000000 AS big, 1.5 AS half, 2.00 AS two, NULL::INTEGER AS none, '7' AS text, 0.1 AS tenth"));
        assertThat(row.getLong("BIG")).isEqualTo(3_000_000_000L);
        assertFails(() -> row.getInt("big"), ErrorCode.OVERFLOW);
        assertFails(() -> row.getLong("half"), ErrorCode.CONVERSION);
        assertFails(() -> row.getDate("half"), ErrorCode.CONVERSION);
        assertThat(row.getInt("two")).isEqualTo(2);
        assertThat(row.getString("two")).isEqualTo("2.00");
        assertThat(row.getInt("none")).isZero();
        assertThat(row.wasNull()).isTrue();
        assertThat(row.getShort("text")).isEqualTo((short) 7);
        assertThat(row.getDouble("tenth")).isEqualTo(0.1);
        assertFails(() -> row.getInt(7), ErrorCode.INVALID_INPUT);
        assertFails(row::previous, ErrorCode.UNSUPPORTED);
        assertThat(row.next()).isFalse();
        assertFails(() -> row.getInt(1), ErrorCode.INVALID_INPUT);
    }

    @Test
    void legacyTimesFollowTheirCalendar() throws SQLException {
        Calendar berlin = Calendar.getInstance(TimeZone.getTimeZone("Europe/Berlin"));
        Timestamp noon = Timestamp.from(Instant.parse("2024-07-01T12:00:00.000001Z"));
        PreparedStatement select =
                connection.prepareStatement("SELECT ?, TIMESTAMP '2024-03-31 02:30:00', DATE '1500-01-01'");
        select.setTimestamp(1, noon, berlin);
        ResultSet row = first(select.executeQuery());
        assertThat(row.getString(1)).isEqualTo("2024-07-01 14:00:00.000001");
        assertThat(row.getTimestamp(1, berlin)).isEqualTo(noon);
        assertFails(() -> row.getTimestamp(2, berlin), ErrorCode.CONVERSION);
        assertThat(row.getDate(3)).isEqualTo(Date.valueOf("1500-01-01"));
    }

    @Test
    void resultsStreamAndStopAtMaxRows() throws SQLException {
        statement.setMaxRows(5000);
        ResultSet rows = statement.executeQuery("FROM range(9000000000000)");
        long count = 0;
        while (rows.next()) {
            assertThat(rows.getLong(1)).isEqualTo(count++);
        }
        assertThat(count).isEqualTo(5000);
        statement.setMaxRows(0);
        ResultSet failing = statement.executeQuery("SELECT range::INTEGER * 100 FROM range(30000000)");
        assertThat(rows.isClosed()).isTrue();
        assertFails(() -> skip(failing), ErrorCode.OVERFLOW);
        assertFails(failing::next, ErrorCode.OVERFLOW);
    }

    @Test
    void timeoutAndCancelStopAQuery() throws Exception {
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.execute(SILENT)).isInstanceOf(SQLTimeoutException.class);
        statement.setQueryTimeout(0);
        FutureTask<Boolean> running = new FutureTask<>(() -> statement.execute(SILENT));
        Thread.ofPlatform().start(running);
        while (!running.isDone()) {
            statement.cancel();
            Thread.sleep(5);
        }
        assertThatThrownBy(running::get).hasMessageContaining("CANCELLED: ");
        assertThat(first(statement.executeQuery("SELECT 1")).getInt(1)).isOne();
    }

    @Test
    void connectionsShareAnEngineButNotTheirViews() throws SQLException {
        assertThat(statement.executeUpdate("CREATE VIEW v AS SELECT 1")).isZero();
        try (Connection other = DriverManager.getConnection(URL)) {
            assertFails(() -> other.createStatement().execute("FROM v"), ErrorCode.BINDER);
        }
        assertFails(() -> statement.executeQuery("DROP VIEW v"), ErrorCode.INVALID_INPUT);
        assertThat(statement.execute("FROM memory.main.v")).isTrue();
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        assertFails(() -> DriverManager.getConnection(URL + ";thread=1"), ErrorCode.INVALID_INPUT);
        assertFails(() -> connection.setAutoCommit(false), ErrorCode.UNSUPPORTED);
    }

    @Test
    void batchCountsItsRowsAndStopsAtAFailure() throws SQLException {
        statement.execute("CREATE TABLE t (n TINYINT)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?), (0)");
        assertThat(insert.getParameterMetaData().getParameterType(1)).isEqualTo(Types.TINYINT);
        for (int value : new int[] {1, 2, 300, 4}) {
            insert.setInt(1, value);
            insert.addBatch();
        }
        assertThatThrownBy(insert::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        failure -> assertThat(failure.getUpdateCounts()).containsExactly(2, 2));
        assertThat(column(statement.executeQuery("FROM t"), "n")).containsExactly("1", "0", "2", "0");
    }

    @Test
    void metadataListsTablesViewsAndColumns(@TempDir Path data) throws Exception {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            duckDb.createStatement().execute("COPY (SELECT 1.50 AS price, 'a' AS name) TO '" + data + "/t.parquet'");
        }
        Files.writeString(data.resolve("broken.parquet"), "not Parquet");
        try (Connection files = DriverManager.getConnection("jdbc:skein:" + data + ";memory=64m")) {
            files.createStatement().execute("CREATE VIEW a_view AS SELECT name FROM t");
            DatabaseMetaData metadata = files.getMetaData();
            assertThat(column(metadata.getTables(null, null, "%", null), "TABLE_NAME"))
                    .containsExactly("broken", "t", "a_view");
            assertThat(column(metadata.getTables("other", null, null, null), "TABLE_NAME"))
                    .isEmpty();
            assertThat(column(metadata.getColumns(null, "main", null, null), "TYPE_NAME"))
                    .containsExactly("VARCHAR", "DECIMAL(3,2)", "VARCHAR");
            assertThat(column(metadata.getColumns(null, null, "T", "n_me"), "ORDINAL_POSITION"))
                    .containsExactly("2");
            assertThat(column(metadata.getFunctions(null, null, "su%"), "FUNCTION_NAME"))
                    .contains("sum", "substring");
            for (String type : column(metadata.getTypeInfo(), "TYPE_NAME")) {
                assertThat(statement.execute("SELECT NULL::" + type)).isTrue();
            }
        }
    }

    @Test
    void everyQuestionOfMetadataHasAnAnswer() throws Exception {
        for (Method question : DatabaseMetaData.class.getDeclaredMethods()) {
            Object[] arguments = Arrays.stream(question.getParameterTypes())
                    .map(type -> type == int.class ? (Object) 0 : type == boolean.class ? (Object) false : null)
                    .toArray();
            assertThat(question.invoke(connection.getMetaData(), arguments))
                    .as(question.getName())
                    .isNotNull();
        }
        assertThat(connection.getMetaData().supportsUnionAll()).isTrue();
        assertThat(connection.getMetaData().supportsTransactions()).isFalse();
    }

    private static ResultSet first(ResultSet rows) throws SQLException {
        assertThat(rows.next()).isTrue();
        return rows;
    }

    private static void skip(ResultSet rows) throws SQLException {
        boolean more;
        do {
            more = rows.next();
        } while (more);
    }

    private static List<String> column(ResultSet rows, String name) throws SQLException {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
            values.add(rows.getString(name));
        }
        return values;
    }

    static void assertFails(ThrowingCallable call, ErrorCode code) {
        assertThatThrownBy(call)
                .isInstanceOf(SQLException.class)
                .hasMessageStartingWith(code + ": ")
                .hasCauseInstanceOf(SkeinException.class);
    }
}
