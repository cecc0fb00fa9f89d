package dev.skein.coordinator.jdbc;

import static dev.skein.coordinator.jdbc.SkeinDriverTest.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.ErrorCode;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/// Runs the same prepared statements through Skein's driver and DuckDB's.
class ParametersTest {
    private static final String VIEW = "CREATE VIEW t AS SELECT 1::TINYINT y, 2 i, 1.25::DECIMAL(5,2) d, 'a' s,"
            + " DATE '2020-01-02' dt, 0.1::FLOAT f, 5::UBIGINT u";
    private static final List<Object> VALUES = Arrays.asList(
            null, 1, 1000L, 2.4, new BigDecimal("1.251"), "2", "2020-01-01", true, LocalDate.of(2020, 1, 2));

    private static Connection skein;
    private static Connection duckDb;

    @BeforeAll
    static void connect() throws SQLException {
        skein = DriverManager.getConnection("jdbc:skein:;memory=64m");
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        skein.createStatement().execute(VIEW);
        duckDb.createStatement().execute(VIEW);
    }

    @AfterAll
    static void close() throws SQLException {
        skein.close();
        duckDb.close();
    }

    @Test
    void valuesAreTypedAsDuckDbTypesThem() {
        SoftAssertions softly = new SoftAssertions();
        for (String expression : List.of(
                "?",
                "y + ?",
                "coalesce(d * ?, 0.5::DOUBLE)",
                "d * coalesce(?, 1)",
                "u + ?",
                "dt + ?",
                "i = ?",
                "d = ?",
                "f + ?",
                "dt > ?",
                "concat(s, ?)",
                "?::INTEGER",
                "coalesce(?, y)",
                "i IN (?, 7)",
                "i BETWEEN ? AND 5",
                "? IS NULL",
                "? IN (SELECT i FROM t)",
                "CASE WHEN i = 2 THEN ? ELSE d END",
                "s LIKE ?",
                "(SELECT count(*) FROM range(3) WHERE range < ?)")) {
            for (Object value : VALUES) {
                String sql = "SELECT " + expression + " AS x FROM t";
                softly.assertThat(answer(skein, sql, value))
                        .as("%s with %s", sql, value)
                        .isEqualTo(answer(duckDb, sql, value));
            }
        }
        softly.assertAll();
    }

    @Test
    void parametersAreNumberedByTheirPlaceInTheText() {
        for (String sql : List.of(
                "SELECT $2, $1, $2",
                "SELECT ?, $1, ?, '?' -- ?",
                "SELECT ?2, ?1",
                "SELECT round(1.23456, ?) AS x, ?",
                "WITH c AS (SELECT ? AS a) SELECT ?, a FROM c",
                "SELECT range FROM range(9) LIMIT ? OFFSET ?",
                "SELECT range FROM range(9) OFFSET ? LIMIT ?",
                "SELECT i + $1, $2 FROM t GROUP BY i + $1",
                "SELECT 1; FROM range(?, ?)")) {
            assertThat(answer(skein, sql, 2, 4))
                    .as(sql)
                    .isEqualTo(answer(duckDb, sql, 2, 4))
                    .doesNotContain("fails");
        }
        assertThat(answer(skein, "SELECT $b, $a, $B", 1, 2))
                .containsExactly("$b INTEGER 1", "$a INTEGER 2", "$B INTEGER 1");
    }

    @Test
    void placesGiveParametersTheirTypes() throws SQLException {
        PreparedStatement select = skein.prepareStatement(
                "SELECT coalesce(?, y), ? FROM t WHERE dt > ? AND d IN (?) AND s LIKE ? AND ? LIMIT ?");
        ParameterMetaData parameters = select.getParameterMetaData();
        List<String> types = new ArrayList<>();
        for (int position = 1; position <= parameters.getParameterCount(); position++) {
            types.add(parameters.getParameterTypeName(position));
        }
        assertThat(types)
                .containsExactly("TINYINT", "\"NULL\"", "DATE", "DECIMAL(5,2)", "VARCHAR", "BOOLEAN", "BIGINT");
        assertThat(select.getMetaData().getColumnTypeName(1)).isEqualTo("TINYINT");
        assertThat(skein.prepareStatement("FROM read_parquet(?)").getMetaData()).isNull();
    }

    @Test
    void misplacedParametersAreRefused() {
        assertFails(() -> skein.prepareStatement("SELECT $0"), ErrorCode.SYNTAX);
        assertFails(() -> skein.prepareStatement("SELECT $99999999999"), ErrorCode.LIMIT_EXCEEDED);
        assertFails(() -> skein.prepareStatement("SELECT $a, ?"), ErrorCode.UNSUPPORTED);
        assertFails(() -> skein.prepareStatement("SELECT ?; SELECT 1"), ErrorCode.BINDER);
        assertFails(() -> skein.prepareStatement("CREATE VIEW v AS SELECT ?"), ErrorCode.BINDER);
        assertFails(() -> skein.createStatement().execute("SELECT ?"), ErrorCode.INVALID_INPUT);
        assertThat(answer(skein, "SELECT i FROM t ORDER BY ?", 1)).containsExactly("fails");
        assertThat(answer(skein, "SELECT i FROM t GROUP BY ?", 1)).containsExactly("fails");
    }

    private static List<String> answer(Connection connection, String sql, Object... values) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < values.length; index++) {
                statement.setObject(index + 1, values[index]);
            }
            ResultSet rows = statement.executeQuery();
            List<String> cells = new ArrayList<>();
            while (rows.next()) {
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    cells.add(rows.getMetaData().getColumnName(column) + " "
                            + rows.getMetaData().getColumnTypeName(column) + " " + rows.getObject(column));
                }
            }
            return cells;
        } catch (SQLException failure) {
            assertThat(failure.getMessage()).doesNotStartWith("INTERNAL: ");
            return List.of("fails");
        }
    }
}
