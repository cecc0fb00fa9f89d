package dev.skein.tests;

import static dev.skein.tests.LocalCluster.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.bench.DuckDb;
import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.worker.WorkerNode;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.Query;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.ErrorCode;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Where queries run, how they stop, and what workers refuse, with all nodes in this JVM.
@Timeout(120)
class ClusterTest {
    private static final String FORCE = "SET force_distribution = true; ";
    private static final String ENDLESS = FORCE + "SELECT range % 1000, count(*) FROM range(9000000000000) GROUP BY 1";
    private static final int ROWS = 300_000;

    private final LocalCluster cluster = LocalCluster.shared();
    private final Coordinator coordinator = cluster.coordinator(options("60s"));

    @TempDir
    static Path data;

    @BeforeAll
    static void writeTable() {
        try (DuckDb duckDb = new DuckDb(1)) {
            duckDb.execute("COPY (SELECT range AS id FROM range(%d)) TO %s (ROW_GROUP_SIZE 8192)"
                    .formatted(ROWS, DuckDb.literal(data.resolve("numbers.parquet"))));
        }
    }

    @AfterEach
    void nothingIsLeftBehind() {
        coordinator.close();
        cluster.awaitIdle();
    }

    @Test
    void queryRunsOnAsFewWorkersAsItsSizeCallsFor() {
        assertThat(workersUsedBy("SELECT count(*) FROM range(10)")).isZero();
        assertThat(workersUsedBy("SELECT sum(id) FROM numbers")).isOne();
        assertThat(workersUsedBy("SELECT count(*) FROM range(20000000) JOIN numbers ON id = range"))
                .isEqualTo(3);
        assertThat(workersUsedBy(FORCE + "SELECT 1")).isEqualTo(3);
    }

    @Test
    void scanKeepsItsOrder() {
        assertCountsUp(FORCE + "SELECT id FROM numbers", ROWS);
        assertCountsUp(FORCE + "SELECT id FROM numbers LIMIT 100000", 100_000);
    }

    /// Far more than fits in the outboxes and in gRPC's windows.
    @Test
    void largeSortArrivesWholeAndInOrder() {
        long before = cluster.shuffledBytes();
        assertCountsUp(
                FORCE
                        + "SELECT range * 7 % 2000003 AS x, 'a text that makes each row wide ' || range FROM range(2000003) ORDER BY x",
                2_000_003);
        cluster.awaitIdle();
        assertThat(cluster.shuffledBytes() - before).isGreaterThan(50_000_000);
    }

    @Test
    void oneWorkersErrorReachesTheClientAsItIs() {
        for (int id = 0; id < ROWS; id += ROWS / 10) {
            String failsOnOneRow = "2147483647 + (id = " + id + ")::INTEGER";
            assertFails(
                    coordinator,
                    FORCE + "SELECT id % 9, max(" + failsOnOneRow + ") FROM numbers GROUP BY 1",
                    ErrorCode.OVERFLOW,
                    "addition");
            assertFails(
                    coordinator, FORCE + "SELECT " + failsOnOneRow + " FROM numbers", ErrorCode.OVERFLOW, "addition");
        }
    }

    @Test
    void cancellationStopsEveryWorkerThoughNobodyReads() {
        try (Query query = coordinator.newSession().query(ENDLESS)) {
            query.start();
            awaitRunning(cluster, 1);
            coordinator.queries().cancel(query.id());
            awaitRunning(cluster, 0);
            assertThatThrownBy(query::next).hasFieldOrPropertyWithValue("code", ErrorCode.CANCELLED);
        }
    }

    @Test
    void deadlineStopsEveryWorker() {
        try (Coordinator impatient = cluster.coordinator(options("300ms"))) {
            assertFails(impatient, ENDLESS, ErrorCode.TIMEOUT, "300 ms");
        }
    }

    @Test
    void slowReaderHoldsTheWorkersBackAndMayLeave() throws InterruptedException {
        try (Query query =
                coordinator.newSession().query(FORCE + "SELECT range * range % 1000003 FROM range(2000000000)")) {
            query.start();
            assertThat(query.next()).isNotNull();
            Thread.sleep(500);
            assertThat(cluster.workers()).allMatch(worker -> worker.info().memoryUsed() < 32 << 20);
        }
    }

    @Test
    void concurrentQueriesKeepTheirRowsApart() {
        List<Callable<String>> queries = IntStream.rangeClosed(1, 24)
                .<Callable<String>>mapToObj(groups -> () -> value(
                        coordinator, FORCE + "SELECT count(*) FROM (SELECT DISTINCT id % " + groups + " FROM numbers)"))
                .toList();
        try (ExecutorService clients = Executors.newFixedThreadPool(8)) {
            List<Future<String>> answers = queries.stream().map(clients::submit).toList();
            for (int groups = 1; groups <= answers.size(); groups++) {
                assertThat(answers.get(groups - 1))
                        .succeedsWithin(Duration.ofSeconds(60))
                        .isEqualTo("" + groups);
            }
        }
    }

    @Test
    void workersEnforceTheirOwnLimitsAndOutliveTheirCoordinator(@TempDir Path elsewhere) {
        try (LocalCluster own = new LocalCluster();
                Coordinator first = own.coordinator(options("60s"))) {
            assertFails(first, "SELECT sum(id) FROM numbers", ErrorCode.WORKER_LOST, "no workers");
            assertThat(value(first, FORCE + "SELECT 42")).isEqualTo("42");

            WorkerNode trusted = own.addWorker(1, "256m", FileAccess.under(List.of(data)));
            own.awaitWorkers(1);
            own.addWorker(1, "8m", FileAccess.under(List.of(elsewhere)), own.node(), trusted.clusterPort());
            own.awaitWorkers(2);
            assertFails(first, FORCE + "SELECT sum(id) FROM numbers", ErrorCode.NOT_ALLOWED, "A worker may not read");
            assertFails(
                    first,
                    FORCE + "SELECT range * range FROM range(9000000) ORDER BY 1",
                    ErrorCode.OUT_OF_MEMORY,
                    "8 MB");
            own.awaitIdle();

            int port = own.clusterPort();
            try (Query query = first.newSession().query(ENDLESS)) {
                query.start();
                awaitRunning(own, 1);
                own.stopCoordinator();
                awaitRunning(own, 0);
            }
            own.awaitIdle();
            NodeOptions node = own.node();
            try (LocalCluster restarted = new LocalCluster(
                    new NodeOptions(node.bind(), node.host(), port, node.secret(), null, node.version()))) {
                restarted.awaitWorkers(2);
            }
        }
    }

    private static EngineOptions options(String timeout) {
        return EngineOptions.parse(
                Map.of("data", data.toString(), "threads", "1", "memory", "256m", "timeout", timeout));
    }

    private static void awaitRunning(LocalCluster cluster, int count) {
        await(
                count + " queries on each worker",
                () -> cluster.workers().stream()
                        .allMatch(worker -> worker.info().activity().running() == count));
    }

    private long workersUsedBy(String sql) {
        long before = started();
        assertThat(value(coordinator, sql)).isNotEmpty();
        return started() - before;
    }

    private long started() {
        return cluster.workers().stream()
                .mapToLong(worker -> worker.info().activity().queries())
                .sum();
    }

    private void assertCountsUp(String sql, long rows) {
        long expected = 0;
        try (Query query = coordinator.newSession().query(sql)) {
            query.start();
            for (Batch batch = query.next(); batch != null; batch = query.next()) {
                for (int row = 0; row < batch.rowCount(); row++, expected++) {
                    Value value = batch.column(0).value(row);
                    if (!value.equals(new Value.Int(expected))) {
                        assertThat(value).isEqualTo(new Value.Int(expected));
                    }
                }
            }
        }
        assertThat(expected).isEqualTo(rows);
    }

    private static String value(Coordinator coordinator, String sql) {
        try {
            return Configuration.answer(coordinator.newSession(), sql)
                    .rows()
                    .getFirst()
                    .getFirst();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void assertFails(Coordinator coordinator, String sql, ErrorCode code, String message) {
        assertThatThrownBy(() -> value(coordinator, sql))
                .hasMessageContaining(message)
                .hasFieldOrPropertyWithValue("code", code);
    }
}
