package dev.skein.server.flight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.coordinator.QueryInfo.State;
import dev.skein.core.Token;
import dev.skein.exchange.flight.Tls;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Arrow's own JDBC driver, unchanged.
@Timeout(60)
class StockJdbcTest {
    private final Served served = new Served();

    @AfterEach
    void stop() throws InterruptedException {
        served.close();
    }

    @Test
    void readsEveryType() throws SQLException {
        try (Connection connection = connect()) {
            String select = "SELECT true, -1::TINYINT, 255::UTINYINT, 9007199254740993, 18446744073709551616, 1.50,"
                    + " 0.5::FLOAT, 'ж', NULL, NULL::INTEGER, DATE '2024-02-29', TIMESTAMP '2024-02-29 01:02:03.000004'";
            assertThat(rows(connection.createStatement().executeQuery(select)))
                    .containsExactly("true|-1|255|9007199254740993|18446744073709551616|1.50|0.5|ж|null|null"
                            + "|2024-02-29|2024-02-29 01:02:03.000004");
            String more = "SELECT 4294967295::UINTEGER, 18446744073709551615::UBIGINT, INTERVAL 1 DAY";
            assertThat(rows(connection.createStatement().executeQuery(more)))
                    .containsExactly("4294967295|18446744073709551615|P1D");
            assertThat(rows(connection.createStatement().executeQuery("FROM range(0)")))
                    .isEmpty();
        }
    }

    @Test
    void parametersArriveAsTheyWereSet() throws SQLException {
        String select = "SELECT 1::TINYINT = ?, DATE '2024-02-28' + ?, round(1.25, ?), ?, 1.25 = ?, ?::DATE::VARCHAR,"
                + " ?::TIMESTAMP::VARCHAR, ?::TIME::VARCHAR, coalesce(?, 7) LIMIT ?";
        try (Connection connection = connect();
                PreparedStatement statement = connection.prepareStatement(select)) {
            statement.setInt(1, 257);
            statement.setInt(2, 1);
            statement.setInt(3, 1);
            statement.setString(4, "'; DROP VIEW v; --");
            statement.setBigDecimal(5, new BigDecimal("1.25"));
            statement.setDate(6, Date.valueOf("2020-01-02"));
            statement.setTimestamp(7, Timestamp.valueOf("2020-01-02 03:04:05.678"));
            statement.setTime(8, Time.valueOf("03:04:05"));
            statement.setObject(9, null);
            statement.setLong(10, 1);
            assertThat(rows(statement.executeQuery()))
                    .containsExactly("false|2024-02-29|1.3|'; DROP VIEW v; --|true|2020-01-02"
                            + "|2020-01-02 03:04:05.678|03:04:05|7");
            statement.setLong(10, 0);
            assertThat(rows(statement.executeQuery())).isEmpty();
        }
    }

    @Test
    void viewsBelongToTheirConnectionUnlessASessionIsNamed() throws SQLException {
        Map<String, String> named = Map.of("token", Served.TOKEN, "skein-session", "ours");
        try (Connection first = connect();
                Connection second = connect();
                Connection third = connect(served, named);
                Connection fourth = connect(served, named)) {
            assertThat(first.createStatement().execute("CREATE VIEW v AS SELECT 1 AS x"))
                    .isFalse();
            assertThat(rows(first.createStatement().executeQuery("FROM v"))).containsExactly("1");
            assertThatThrownBy(() -> second.createStatement().executeQuery("FROM v"))
                    .hasMessageContaining("BINDER: Unknown table");
            assertThat(rows(second.createStatement().executeQuery("CREATE VIEW v AS SELECT 2; FROM v")))
                    .containsExactly("2");
            assertThat(third.prepareStatement("CREATE VIEW v AS SELECT 3").executeUpdate())
                    .isZero();
            assertThat(rows(fourth.createStatement().executeQuery("FROM v"))).containsExactly("3");
        }
    }

    @Test
    void batchOfParametersFillsATable() throws SQLException {
        try (Connection connection = connect()) {
            connection.createStatement().execute("CREATE TABLE t (n INTEGER, s VARCHAR)");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)");
            for (int row = 0; row < 3; row++) {
                insert.setInt(1, row);
                insert.setString(2, row == 1 ? null : "r" + row);
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).containsExactly(3);
            insert.close();
            assertThat(connection.createStatement().executeUpdate("INSERT INTO t FROM t LIMIT 1"))
                    .isOne();
            assertThat(rows(connection.createStatement().executeQuery("FROM t")))
                    .containsExactly("0|r0", "1|null", "2|r2", "0|r0");
        }
    }

    @Test
    void toolsGetTheirMetadata() throws Exception {
        try (Connection connection = connect()) {
            connection.createStatement().execute("CREATE VIEW a_b AS SELECT 1.50 AS x; CREATE VIEW axb AS SELECT 1");
            DatabaseMetaData metadata = connection.getMetaData();
            assertThat(metadata.getDatabaseProductName()).isEqualTo("Skein");
            assertThat(rows(metadata.getSchemas())).containsExactly("main|memory");
            assertThat(rows(metadata.getTables(null, null, "a_b", null))).hasSize(2);
            assertThat(rows(metadata.getTables(null, null, "%", new String[] {"TABLE"})))
                    .isEmpty();
            assertThat(rows(metadata.getColumns("memory", "main", "a\\_b", "%")))
                    .singleElement()
                    .asString()
                    .startsWith("memory|main|a_b|x|3|DECIMAL(3,2)|3|");
            assertThat(rows(metadata.getPrimaryKeys(null, null, "axb"))).isEmpty();
            for (Method question : DatabaseMetaData.class.getMethods()) {
                if (question.getParameterCount() == 0
                        && question.getReturnType().isPrimitive()) {
                    assertThat(question.invoke(metadata)).as(question.getName()).isNotNull();
                }
            }
        }
    }

    @Test
    void tokenIsABearerTokenOrAPassword() throws SQLException {
        try (Connection connection = connect(served, Map.of("user", "anyone", "password", Served.TOKEN))) {
            assertThat(rows(connection.createStatement().executeQuery("SELECT 42")))
                    .containsExactly("42");
        }
        for (var wrong : List.of(Map.of("token", "secret"), Map.of("user", Served.TOKEN, "password", "x"))) {
            assertThatThrownBy(() -> connect(served, wrong)).hasMessageContaining("NOT_ALLOWED");
        }
    }

    @Test
    void closingAResultOrTimingOutStopsTheQuery() throws Exception {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            try (ResultSet rows = statement.executeQuery(Served.ENDLESS)) {
                assertThat(rows.next()).isTrue();
            }
            served.awaitCount(State.CANCELLED, 1);
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.executeQuery(Served.SILENT).next())
                    .isInstanceOf(SQLException.class);
        }
        served.awaitCount(State.CANCELLED, 2);
    }

    @Test
    void servesTls(@TempDir Path folder) throws Exception {
        Tls tls = selfSigned(folder);
        try (Served secure = new Served(new Token(Served.TOKEN), tls)) {
            Map<String, String> options = Map.of(
                    "token",
                    Served.TOKEN,
                    "useEncryption",
                    "true",
                    "tlsRootCerts",
                    tls.certificate().toString());
            try (Connection connection = connect(secure, options)) {
                assertThat(rows(connection.createStatement().executeQuery("SELECT 42")))
                        .containsExactly("42");
            }
            assertThatThrownBy(() -> connect(secure, Map.of("token", Served.TOKEN)))
                    .isInstanceOf(SQLException.class);
        }
    }

    private static Tls selfSigned(Path folder) throws Exception {
        Path file = folder.resolve("store.p12");
        List<String> keytool = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        keytool.addAll(List.of(
                "-genkeypair -keyalg EC -alias a -dname CN=test -ext san=ip:127.0.0.1 -storepass secret".split(" ")));
        keytool.addAll(List.of("-keystore", file.toString()));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        char[] password = "secret".toCharArray();
        KeyStore store = KeyStore.getInstance(file.toFile(), password);
        Path certificate = pem(folder, "CERTIFICATE", store.getCertificate("a").getEncoded());
        return new Tls(
                certificate,
                pem(folder, "PRIVATE KEY", store.getKey("a", password).getEncoded()),
                certificate,
                null);
    }

    private static Path pem(Path folder, String kind, byte[] content) throws Exception {
        String text = Base64.getMimeEncoder().encodeToString(content);
        return Files.writeString(
                folder.resolve(kind), "-----BEGIN " + kind + "-----\n" + text + "\n-----END " + kind + "-----\n");
    }

    private Connection connect() throws SQLException {
        return connect(served, Map.of("token", Served.TOKEN));
    }

    private static Connection connect(Served server, Map<String, String> options) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("useEncryption", "false");
        properties.putAll(options);
        return DriverManager.getConnection(server.jdbcUrl(), properties);
    }

    private static List<String> rows(ResultSet result) throws SQLException {
        try (result) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    values.add(result.getString(column));
                }
                rows.add(String.join("|", values));
            }
            return rows;
        }
    }
}
