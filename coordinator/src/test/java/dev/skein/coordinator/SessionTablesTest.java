package dev.skein.coordinator;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.operators.table.MemoryTable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SessionTablesTest {
    private final Coordinator coordinator = open("false");
    private final Session session = coordinator.newSession();

    @AfterEach
    void close() {
        coordinator.close();
    }

    @Test
    void queryKeepsItsVersionWhenTheTableIsDropped() {
        assertThat(sum(session, "CREATE TABLE t AS FROM range(1000000)")).isEqualTo(1_000_000);
        try (Query reader = session.query("FROM t")) {
            reader.start();
            sum(session, "INSERT INTO t VALUES (7); DROP TABLE t; CREATE TABLE u AS SELECT -range FROM range(1000000)");
            assertThat(sum(reader)).isEqualTo(499_999_500_000L);
        }
        session.close();
        assertThat(coordinator.ownWorker().memoryUsed()).isZero();
    }

    @Test
    void insertThatRunsOutOfMemoryChangesNothing() {
        sum(session, "CREATE TABLE t AS SELECT 1::BIGINT AS n");
        long before = coordinator.ownWorker().memoryUsed();
        assertFails(session, "INSERT INTO t SELECT range * 1000003 FROM range(100000000)", ErrorCode.OUT_OF_MEMORY);
        assertThat(coordinator.ownWorker().memoryUsed()).isEqualTo(before);
        assertThat(sum(session, "SELECT count(*) FROM t")).isEqualTo(1);
    }

    @Test
    void smallInsertsFromManyThreadsShareFewBlocks() {
        sum(session, "CREATE TABLE t (n BIGINT, s VARCHAR)");
        IntStream.range(0, 500)
                .parallel()
                .forEach(n -> sum(session, "INSERT INTO t VALUES (%d, 'x%d')".formatted(n, n)));
        assertThat(sum(session, "SELECT n FROM t WHERE s = 'x' || n")).isEqualTo(499 * 250);
        try (MemoryTable rows = requireNonNull(session.tables().open("t")).rows()) {
            assertThat(rows.blocks()).hasSizeLessThan(10);
        }
    }

    @Test
    void endingANamedSessionFreesItsTables() {
        sum(coordinator.sessions().get("one"), "CREATE TABLE t AS FROM range(1000)");
        assertFails(coordinator.sessions().get("other"), "FROM t", ErrorCode.BINDER);
        coordinator.sessions().end("one");
        assertThat(coordinator.ownWorker().memoryUsed()).isZero();
    }

    @Test
    void queryOnlyRefusesEveryChange() {
        try (Coordinator restricted = open("true")) {
            for (String sql : List.of("CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1)", "CREATE MACRO m() AS 1")) {
                assertFails(restricted.newSession(), sql, ErrorCode.NOT_ALLOWED);
            }
        }
    }

    @Test
    void macroThatCallsItselfReachesALimit() {
        sum(session, "CREATE MACRO m(x) AS x; CREATE OR REPLACE MACRO m(x) AS m(x + x)");
        assertFails(session, "SELECT m(1)", ErrorCode.LIMIT_EXCEEDED);
    }

    private static Coordinator open(String queryOnly) {
        return new Coordinator(
                EngineOptions.parse(Map.of("memory", "64m", "threads", "2", "query-only", queryOnly)), FileAccess.USER);
    }

    private static void assertFails(Session session, String sql, ErrorCode code) {
        assertThatThrownBy(() -> sum(session, sql))
                .isInstanceOfSatisfying(
                        SkeinException.class,
                        failure -> assertThat(failure.code()).isEqualTo(code));
    }

    private static long sum(Session session, String sql) {
        try (Query query = session.query(sql)) {
            query.start();
            return sum(query);
        }
    }

    private static long sum(Query query) {
        long sum = 0;
        for (Batch batch = query.next(); batch != null; batch = query.next()) {
            for (int row = 0; row < batch.rowCount(); row++) {
                sum += ((Value.Int) batch.column(0).value(row)).value();
            }
        }
        return sum;
    }
}
