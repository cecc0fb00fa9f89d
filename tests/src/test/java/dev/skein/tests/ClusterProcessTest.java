package dev.skein.tests;

import static dev.skein.tests.LocalCluster.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skein.bench.Answer;
import dev.skein.bench.DuckDb;
import dev.skein.bench.Expectation;
import dev.skein.bench.Reference;
import dev.skein.bench.ServerProcess;
import dev.skein.bench.SkeinProcess;
import dev.skein.bench.Tpch;
import dev.skein.cli.tpch.TpchQueries;
import dev.skein.core.ErrorCode;
import dev.skein.server.format.ResultFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.auth2.BearerCredentialWriter;
import org.apache.arrow.flight.grpc.CredentialCallOption;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// The life of one cluster of real processes, which grows to three workers and then loses them. The steps depend on
/// their order, since starting a process takes longer than any of them.
@Timeout(180)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterProcessTest {
    private static final double SCALE = 0.01;
    private static final String FORCE = "SET force_distribution = true; ";
    private static final String ENDLESS = "SELECT range % 1000, count(*) FROM range(9000000000000) GROUP BY 1";
    private static final List<Expectation> EXPECTATIONS = new ArrayList<>();

    @TempDir
    static Path data;

    private static ServerProcess cluster;

    @BeforeAll
    static void start() throws IOException {
        new Tpch(SCALE).generate(data);
        try (DuckDb duckDb = new DuckDb(2)) {
            Reference.attach(duckDb, new Tpch(SCALE), data);
            for (int number = 1; number <= TpchQueries.COUNT; number++) {
                EXPECTATIONS.add(Reference.expectation(duckDb, TpchQueries.text(number, SCALE)));
            }
            duckDb.execute("COPY (SELECT range AS id FROM range(64 * 2048)) TO %s (ROW_GROUP_SIZE 2048)"
                    .formatted(DuckDb.literal(data.resolve("numbers.parquet"))));
        }
        cluster = new ServerProcess(
                Launcher.PATH, List.of("--data=" + data, "--memory=256m", "--threads=1", "--log=info"), 1);
    }

    @AfterAll
    static void stop() throws IOException {
        cluster.close();
    }

    @Test
    @Order(1)
    void tpchEqualsDuckDbsAsWorkersJoin() throws Exception {
        runTpch();
        for (int workers = 2; workers <= 3; workers++) {
            int count = workers;
            underLoad(() -> {
                cluster.addWorker();
                cluster.awaitWorkers(count);
            });
            assertThat(runTpch()).as("bytes shuffled").isPositive();
        }
    }

    @Test
    @Order(2)
    void everyRoleHasMetricsAndLogsTheQuery() throws Exception {
        String id = cluster.client()
                .run(FORCE + "SELECT count(*) FROM nation", ResultFormat.CSV, null, new ByteArrayOutputStream());
        assertThat(get(cluster.address(), "metrics", cluster.token()).body()).contains("skein_workers 3");
        cluster.front().awaitSaying(Pattern.compile("query=" + id + " finished"));
        for (SkeinProcess worker : cluster.workers()) {
            worker.awaitSaying(Pattern.compile("query=" + id + " finished"));
            assertThat(get(worker.address(), "metrics", cluster.token()).body())
                    .containsPattern("skein_shuffled_bytes_total [1-9]");
            assertThat(get(worker.address(), "metrics", "wrong").statusCode()).isEqualTo(401);
            assertThat(get(worker.address(), "v1/queries", cluster.token()).statusCode())
                    .isEqualTo(404);
            assertThat(get(worker.address(), "ready", "wrong").statusCode()).isEqualTo(200);
        }
        assertThat(cluster.said()).doesNotContain(cluster.token(), "WARNING", "ERROR");
    }

    @Test
    @Order(2)
    void theCoordinatorServesFlightSql() throws Exception {
        Location location = Location.forGrpcInsecure(cluster.address().getHost(), cluster.flightPort());
        CallOption token = new CredentialCallOption(new BearerCredentialWriter(cluster.token()));
        String sql = FORCE + "SELECT id % 3, [count(*)] FROM numbers GROUP BY 1 ORDER BY 1";
        try (BufferAllocator allocator = new RootAllocator();
                FlightSqlClient client = new FlightSqlClient(
                        FlightClient.builder(allocator, location).build())) {
            Ticket ticket = client.execute(sql, token).getEndpoints().getFirst().getTicket();
            List<Object> counts = new ArrayList<>();
            try (FlightStream stream = client.getStream(ticket, token)) {
                while (stream.next()) {
                    for (int row = 0; row < stream.getRoot().getRowCount(); row++) {
                        counts.add(stream.getRoot().getVector(1).getObject(row));
                    }
                }
            }
            assertThat(counts).containsExactly(List.of(43691L), List.of(43691L), List.of(43690L));
            CallOption wrong = new CredentialCallOption(new BearerCredentialWriter("wrong"));
            assertThatThrownBy(() -> client.execute(sql, wrong)).isInstanceOf(FlightRuntimeException.class);
        }
    }

    @Test
    @Order(3)
    void vanishedClientStopsEveryWorker() throws IOException {
        try (Socket client =
                new Socket(cluster.address().getHost(), cluster.address().getPort())) {
            String sql = FORCE + ENDLESS;
            client.getOutputStream()
                    .write("POST /v1/sql HTTP/1.1\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
                            .formatted(cluster.token(), sql.length(), sql)
                            .getBytes(UTF_8));
            awaitRunning(3);
        }
        awaitRunning(0);
    }

    @Test
    @Order(4)
    void slowWorkerLosesShards() throws Exception {
        long before = total("shardsAdopted");
        Future<String> answer = inBackground("SELECT count(*) FROM numbers, range(1000) WHERE (id + range) % 4 = 0");
        while (!answer.isDone()) {
            signal("STOP", 0);
            Thread.sleep(250);
            signal("CONT", 0);
            Thread.sleep(15);
        }
        assertThat(answer.get()).endsWith("\n" + 64 * 2048 * 250 + "\n");
        await("shards to have moved", () -> total("shardsAdopted") > before);
    }

    @Test
    @Order(5)
    void frozenWorkerFailsTheQueryAndRejoinsWhenItThaws() throws Exception {
        try {
            assertLosing(() -> signal("STOP", 1), 3);
            assertAnswers(3);
        } finally {
            signal("CONT", 1);
        }
        cluster.awaitWorkers(3);
        awaitRunning(0);
        assertAnswers(3);
    }

    @Test
    @Order(6)
    void workerLeavesWithoutFailingAQuery() throws Exception {
        Process leaving = cluster.workers().get(2).process();
        underLoad(() -> {
            leaving.toHandle().destroy();
            leaving.waitFor();
        });
        cluster.front().awaitSaying(Pattern.compile("Worker \\S+ left"));
        assertThat(cluster.client().get("v1/workers")).hasSize(2);
    }

    @Test
    @Order(7)
    void killedWorkerFailsTheQuery() throws Exception {
        assertLosing(() -> signal("KILL", 0), 2);
        assertAnswers(3);
    }

    @Test
    @Order(8)
    void frozenCoordinatorsQueryIsDropped() throws Exception {
        Future<String> answer = inBackground(ENDLESS);
        awaitRunning(1);
        signal("STOP", cluster.front().process());
        try {
            URI worker = cluster.workers().get(1).address();
            await(
                    "the worker to drop the query",
                    () -> get(worker, "metrics", cluster.token()).body().contains("skein_queries_running 0"));
        } finally {
            signal("CONT", cluster.front().process());
        }
        assertThatThrownBy(answer::get).cause().hasFieldOrPropertyWithValue("code", ErrorCode.WORKER_LOST);
    }

    private interface Change {
        void make() throws Exception;
    }

    /// Every answer given while the change is made must be right.
    private static void underLoad(Change change) throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        try (ExecutorService client = Executors.newSingleThreadExecutor()) {
            Future<?> load = client.submit(() -> {
                do {
                    assertAnswers(3);
                    Thread.sleep(20);
                } while (!done.get());
                return null;
            });
            try {
                change.make();
            } finally {
                done.set(true);
            }
            load.get();
        }
    }

    private static void assertLosing(Change loss, int workers) throws Exception {
        Future<String> answer = inBackground(ENDLESS);
        awaitRunning(workers);
        loss.make();
        assertThatThrownBy(() -> answer.get(10, TimeUnit.SECONDS))
                .cause()
                .hasFieldOrPropertyWithValue("code", ErrorCode.WORKER_LOST);
        cluster.awaitWorkers(workers - 1);
        awaitRunning(0);
    }

    private static long runTpch() throws IOException {
        long shuffled = 0;
        for (int number = 1; number <= TpchQueries.COUNT; number++) {
            shuffled += assertAnswers(number);
        }
        return shuffled;
    }

    /// Returns the bytes that the query shuffled.
    private static long assertAnswers(int number) throws IOException {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        String id = cluster.client().run(FORCE + TpchQueries.text(number, SCALE), ResultFormat.JSON, null, json);
        Expectation expected = EXPECTATIONS.get(number - 1);
        assertThat(expected.difference(
                        new Answer(expected.reference().columns(), Answer.rowsOfJson(json.toByteArray()))))
                .as("Q%d", number)
                .isEmpty();
        return cluster.client().get("v1/queries/" + id).path("shuffledBytes").asLong();
    }

    private static Future<String> inBackground(String sql) {
        FutureTask<String> answer = new FutureTask<>(() -> {
            ByteArrayOutputStream csv = new ByteArrayOutputStream();
            cluster.client().run(FORCE + sql, ResultFormat.CSV, null, csv);
            return csv.toString(UTF_8);
        });
        Thread.ofPlatform().daemon().start(answer);
        return answer;
    }

    /// With none running, workers hold nothing but their caches.
    private static void awaitRunning(int count) {
        await(count + " running parts", () -> total("runningQueries") == count);
        if (count == 0) {
            await("free memory", () -> total("memoryUsed") == total("memoryCached"));
        }
    }

    private static long total(String field) {
        return cluster.client().get("v1/workers").findValues(field).stream()
                .mapToLong(JsonNode::asLong)
                .sum();
    }

    private static void signal(String name, int worker) throws IOException, InterruptedException {
        signal(name, cluster.workers().get(worker).process());
    }

    private static void signal(String name, Process process) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    private static HttpResponse<String> get(URI node, String path, String token) {
        try (HttpClient http = HttpClient.newHttpClient()) {
            HttpRequest request = HttpRequest.newBuilder(node.resolve(path))
                    .header("Authorization", "Bearer " + token)
                    .build();
            return http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        }
    }
}
