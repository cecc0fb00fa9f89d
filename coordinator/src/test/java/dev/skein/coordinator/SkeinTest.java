package dev.skein.coordinator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.util.Text;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class SkeinTest {
    private static final String ENDLESS = "SELECT * FROM range(9000000000000)";

    private final Skein skein = Skein.open(Map.of("memory", "64m", "threads", "2"));

    @AfterEach
    void close() {
        skein.close();
    }

    @Test
    void everyTypeArrivesAsItsArrowType() throws IOException {
        String select = """
                SELECT true, -1::TINYINT, -2::SMALLINT, -3, -4::BIGINT, -170141183460469231731687303715884105::HUGEINT,
                  7::UBIGINT, 1.5::FLOAT, 2.5::DOUBLE, -1.25, 'ж', DATE '1970-01-03', TIMESTAMP '2020-01-02 03:04:05.000006',
                  INTERVAL '1 month -2 days 3 seconds', NULL""";
        List<List<Object>> rows = rows(select + " UNION ALL SELECT NULL" + ", NULL".repeat(14));
        assertThat(rows.getFirst())
                .containsExactly(
                        true,
                        (byte) -1,
                        (short) -2,
                        -3,
                        -4L,
                        new BigDecimal("-170141183460469231731687303715884105"),
                        7L,
                        1.5f,
                        2.5,
                        new BigDecimal("-1.25"),
                        new Text("ж"),
                        2,
                        LocalDateTime.of(2020, 1, 2, 3, 4, 5, 6000),
                        new PeriodDuration(Period.of(0, 1, -2), Duration.ofSeconds(3)),
                        null);
        assertThat(rows.getLast()).containsOnlyNulls();
    }

    @Test
    void nestedValuesArriveAsArrowListsStructsAndMaps() throws IOException {
        List<List<Object>> rows = rows("""
                SELECT CASE WHEN range % 3 > 0 THEN [range, NULL] END, {'id': range, 'tags': [range::VARCHAR]},
                  map{range: 'v'} FROM range(5000)""");
        assertThat(rows).hasSize(5000);
        for (long row = 0; row < rows.size(); row++) {
            assertThat(rows.get((int) row))
                    .containsExactly(
                            row % 3 > 0 ? Arrays.asList(row, null) : null,
                            Map.of("id", row, "tags", List.of(new Text("" + row))),
                            List.of(Map.of("key", row, "value", new Text("v"))));
        }
    }

    @Test
    void textAndNullsKeepTheirRowsAcrossBatches() throws IOException {
        List<List<Object>> rows =
                rows("SELECT CASE WHEN range % 3 > 0 THEN range::VARCHAR END, range % 2 = 0 FROM range(5000)");
        assertThat(rows).hasSize(5000);
        for (int row = 0; row < rows.size(); row++) {
            assertThat(rows.get(row)).containsExactly(row % 3 > 0 ? new Text("" + row) : null, row % 2 == 0);
        }
    }

    @Test
    void resultLargerThanMemoryStreams() throws IOException {
        long count = 0;
        try (RootAllocator allocator = new RootAllocator(1 << 20);
                ArrowReader reader = skein.query("SELECT * FROM range(20000000)", allocator)) {
            while (reader.loadNextBatch()) {
                assertThat(((BigIntVector) reader.getVectorSchemaRoot().getVector(0)).get(0))
                        .isEqualTo(count);
                count += reader.getVectorSchemaRoot().getRowCount();
            }
        }
        assertThat(count).isEqualTo(20_000_000);
    }

    @Test
    void cancelAndCloseStopOpenReaders() throws IOException {
        try (ArrowReader cancelled = skein.query(ENDLESS)) {
            assertThat(cancelled.loadNextBatch()).isTrue();
            skein.cancel();
            assertFails(cancelled::loadNextBatch, ErrorCode.CANCELLED);
        }
        try (ArrowReader orphaned = skein.query(ENDLESS)) {
            skein.close();
            assertFails(orphaned::loadNextBatch, ErrorCode.CANCELLED);
        }
        assertFails(() -> skein.execute("SELECT 1"), ErrorCode.CANCELLED);
    }

    @Test
    void timeoutStopsAQuery() {
        try (Skein limited = Skein.open(Map.of("timeout", "50ms"))) {
            assertFails(() -> limited.execute(ENDLESS), ErrorCode.TIMEOUT);
        }
    }

    @Test
    void viewsAndSettingsBelongToTheSession() throws IOException {
        skein.execute("CREATE VIEW Numbers AS SELECT range AS n FROM range(10); SET batch_rows = 4");
        assertThat(rows("SHOW TABLES")).containsExactly(List.of(new Text("Numbers")));
        assertThat(rows("DESCRIBE numbers").getFirst()).startsWith(new Text("n"), new Text("BIGINT"));
        assertThat(rows("SELECT * FROM NUMBERS")).hasSize(10);
        assertFails(() -> skein.execute("CREATE VIEW numbers AS SELECT 1"), ErrorCode.BINDER);
        assertFails(() -> skein.execute("CREATE OR REPLACE VIEW numbers AS FROM numbers"), ErrorCode.BINDER);
        assertFails(() -> skein.execute("SET batch_rows = 0"), ErrorCode.INVALID_INPUT);
        assertFails(() -> skein.execute("SET colour = 'red'"), ErrorCode.UNSUPPORTED);
    }

    @Test
    void explainShowsPlansAndOnRequestKernelsAndTimes() throws IOException {
        String query = "SELECT sum(range + 1) FROM range(100)";
        assertThat(rows("EXPLAIN " + query).toString())
                .contains("Logical plan", "Task graph")
                .doesNotContain("Kernels");
        assertThat(rows("EXPLAIN (ANALYZE, KERNELS) " + query).toString()).contains("Kernels", "execution");
    }

    @Test
    void queryOnlyRefusesFilesAndChanges() {
        try (Skein restricted = Skein.open(Map.of("query-only", "true"))) {
            restricted.execute("SELECT 1");
            assertFails(() -> restricted.execute("SELECT * FROM 'a.parquet'"), ErrorCode.NOT_ALLOWED);
            assertFails(() -> restricted.execute("CREATE VIEW v AS SELECT 1"), ErrorCode.NOT_ALLOWED);
            assertFails(() -> restricted.execute("SET optimizer = false"), ErrorCode.NOT_ALLOWED);
        }
    }

    @Test
    void badOptionsAreRefused() {
        assertFails(() -> Skein.open(Map.of("memry", "1g")), ErrorCode.INVALID_INPUT);
        assertFails(() -> Skein.open(Map.of("memory", "lots")), ErrorCode.INVALID_INPUT);
        assertFails(() -> Skein.open(Map.of("threads", "0")), ErrorCode.INVALID_INPUT);
        assertThat(EngineOptions.parse(Map.of("memory", "1.5GiB", "cache", "9t", "timeout", "2m")))
                .extracting(EngineOptions::memory, EngineOptions::cache, EngineOptions::timeout)
                .containsExactly(3L << 29, 3L << 29, Duration.ofMinutes(2));
    }

    private List<List<Object>> rows(String sql) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (ArrowReader reader = skein.query(sql)) {
            while (reader.loadNextBatch()) {
                for (int row = 0; row < reader.getVectorSchemaRoot().getRowCount(); row++) {
                    rows.add(new ArrayList<>());
                    for (FieldVector vector : reader.getVectorSchemaRoot().getFieldVectors()) {
                        rows.getLast().add(vector.getObject(row));
                    }
                }
            }
        }
        return rows;
    }

    private static void assertFails(ThrowingCallable call, ErrorCode code) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SkeinException.class,
                        failure -> assertThat(failure.code())
                                .as(failure.getMessage())
                                .isEqualTo(code));
    }
}
