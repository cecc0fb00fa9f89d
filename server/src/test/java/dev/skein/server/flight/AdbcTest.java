package dev.skein.server.flight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.adbc.core.AdbcConnection;
import org.apache.arrow.adbc.core.AdbcConnection.GetObjectsDepth;
import org.apache.arrow.adbc.core.AdbcDatabase;
import org.apache.arrow.adbc.core.AdbcDriver;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.adbc.driver.flightsql.FlightSqlDriver;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// Arrow's own ADBC driver, unchanged.
@Timeout(60)
class AdbcTest {
    private final Served served = new Served();
    private final BufferAllocator allocator = new RootAllocator();

    @AfterEach
    void stop() throws InterruptedException {
        served.close();
    }

    /// Without a token, because this driver sends none with the calls of a prepared statement.
    @Test
    void runsStatementsWithParametersAndListsTheCatalog() throws Exception {
        try (Served unguarded = new Served(null, null);
                AdbcDatabase database = open(unguarded, "");
                AdbcConnection connection = database.connect()) {
            try (AdbcStatement create = connection.createStatement()) {
                create.setSqlQuery("CREATE VIEW numbers AS SELECT range AS n FROM range(100000)");
                assertThat(create.executeUpdate().getAffectedRows()).isZero();
            }
            try (AdbcStatement select = connection.createStatement();
                    IntVector limit = new IntVector("limit", allocator);
                    VarCharVector word = new VarCharVector("word", allocator)) {
                select.setSqlQuery("SELECT $word AS w, count(*) AS c FROM numbers WHERE n < $limit");
                select.prepare();
                assertThat(select.getParameterSchema().getFields())
                        .extracting("name")
                        .containsExactly("word", "limit");
                limit.setSafe(0, 70_000);
                word.setSafe(0, "it's".getBytes(UTF_8));
                VectorSchemaRoot values = VectorSchemaRoot.of(limit, word);
                values.setRowCount(1);
                select.bind(values);
                assertThat(text(select.executeQuery().getReader())).isEqualTo("w\tc\nit's\t70000\n");
            }
            assertThat(text(connection.getObjects(GetObjectsDepth.TABLES, null, null, null, null, null)))
                    .contains("\"table_name\":\"numbers\"");
        }
    }

    @Test
    void tokenIsThePasswordAndErrorsCarryTheirCode() throws Exception {
        try (AdbcDatabase database = open(served, Served.TOKEN);
                AdbcConnection connection = database.connect();
                AdbcStatement select = connection.createStatement()) {
            select.setSqlQuery("SELECT 42 AS x");
            assertThat(text(select.executeQuery().getReader())).isEqualTo("x\n42\n");
            select.setSqlQuery("SELECT FROM WHERE");
            assertThatThrownBy(select::executeQuery)
                    .isInstanceOf(AdbcException.class)
                    .hasMessageContaining("SYNTAX: ");
        }
        try (AdbcDatabase database = open(served, "wrong")) {
            assertThatThrownBy(database::connect).hasStackTraceContaining("NOT_ALLOWED");
        }
    }

    private AdbcDatabase open(Served server, String token) throws AdbcException {
        Map<String, Object> options = new HashMap<>();
        AdbcDriver.PARAM_URI.set(options, server.location().getUri().toString());
        AdbcDriver.PARAM_USERNAME.set(options, "anyone");
        AdbcDriver.PARAM_PASSWORD.set(options, token);
        return new FlightSqlDriver(allocator).open(options);
    }

    private static String text(ArrowReader reader) throws Exception {
        try (reader) {
            VectorSchemaRoot batch = reader.getVectorSchemaRoot();
            StringBuilder text = new StringBuilder();
            while (reader.loadNextBatch()) {
                text.append(batch.contentToTSVString());
            }
            return text.toString();
        }
    }
}
