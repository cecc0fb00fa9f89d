package dev.skein.cluster.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.wire.Connection;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.cluster.wire.Frame;
import dev.skein.cluster.wire.Message;
import dev.skein.cluster.wire.ParcelReceiver;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.ErrorCode;
import dev.skein.core.Token;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.ExchangeContract;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.TableSpec;
import dev.skein.core.plan.TableSpec.FileVersion;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.plan.TaskGraphJson;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.exchange.flight.FlightMemory;
import dev.skein.exchange.shuffle.Parcel;
import dev.skein.operators.ExecutionOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Calls a worker directly, as a coordinator would. Its seed is a socket of this test's that accepts no connection.
@Timeout(60)
class WorkerNodeTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final MemoryBudget budget = new MemoryBudget(16 << 20);
    private final FlightMemory memory = new FlightMemory(budget.account("The test"));
    private final Socket seed = new Socket();
    private WorkerNode worker;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws IOException {
        seed.bind(new InetSocketAddress(LOOPBACK, 0));
        worker = new WorkerNode(
                EngineOptions.parse(Map.of("threads", "1", "memory", "16m")),
                FileAccess.under(List.of(Files.createDirectory(folder.resolve("allowed")))),
                node("right"),
                0,
                new InetSocketAddress(LOOPBACK, seed.getLocalPort()));
    }

    @AfterEach
    void stop() throws IOException {
        worker.close();
        seed.close();
        assertThat(budget.used()).isZero();
    }

    @Test
    void callWithAnotherTokenGetsNothing() {
        try (Connection stranger = new Connection(worker.endpoint(), node("wrong"), memory)) {
            assertRefused(stranger, ticket(new PlanNode.Range(0, 0, 1, 5)), ErrorCode.NOT_ALLOWED);
            assertThatThrownBy(() -> stranger.act(Message.ATTACH, new Message.Hello("any", "challenge"))
                            .next())
                    .hasMessageContaining("The token is missing or wrong");
        }
        assertThat(worker.info().activity().queries()).isZero();
    }

    @Test
    void tokenForAnEarlierProcessAtTheSameAddressGetsNothing() {
        Endpoint earlier =
                new Endpoint(worker.endpoint().host(), worker.endpoint().port(), "earlier");
        try (Connection stale = new Connection(earlier, node("right"), memory)) {
            assertRefused(stale, ticket(new PlanNode.Range(0, 0, 1, 5)), ErrorCode.NOT_ALLOWED);
        }
    }

    @Test
    void malformedTicketsAreRefusedAndHarmNothing() {
        try (Connection connection = new Connection(worker.endpoint(), node("right"), memory)) {
            byte[] good = ticket(new PlanNode.Range(0, 0, 1, 5));
            for (int length = 0; length < good.length; length += 37) {
                assertRefused(connection, Arrays.copyOf(good, length), ErrorCode.INVALID_INPUT);
            }
            assertRefused(connection, Frame.encode(new Message.Leaving()), ErrorCode.INVALID_INPUT);
            try (ParcelReceiver stream = connection.open(good, 0)) {
                assertThat(stream.next().kind()).isEqualTo(Parcel.Kind.PAGE);
                assertThat(stream.next().kind()).isEqualTo(Parcel.Kind.END);
            }
        }
    }

    @Test
    void rowsOfAnotherAttemptAreNotTaken() {
        try (Connection connection = new Connection(worker.endpoint(), node("right"), memory);
                ParcelReceiver stream = connection.open(ticket(new PlanNode.Range(0, 0, 1, 5)), 1)) {
            assertThatThrownBy(stream::next).hasMessageContaining("out of order");
        }
    }

    @Test
    void filesOutsideItsOwnFoldersAreRefusedWhoeverAsks() throws IOException {
        Path link = Files.createSymbolicLink(
                folder.resolve("allowed/link"), Files.createDirectory(folder.resolve("other")));
        try (Connection connection = new Connection(worker.endpoint(), node("right"), memory)) {
            for (Path file :
                    List.of(folder.resolve("t.parquet"), link.resolve("t.parquet"), link.resolve("../t.parquet"))) {
                TableSpec table = new TableSpec(
                        "t", List.of(new Field("x", Type.BIGINT)), List.of(new FileVersion(file.toString(), 1, "1")));
                assertRefused(
                        connection, ticket(new PlanNode.Scan(0, table, List.of(0), List.of())), ErrorCode.NOT_ALLOWED);
            }
        }
    }

    private static NodeOptions node(String secret) {
        return new NodeOptions(LOOPBACK, LOOPBACK.getHostAddress(), 0, new Token(secret), null, "test");
    }

    private byte[] ticket(PlanNode root) {
        ExchangeContract output =
                new ExchangeContract(root.types(), ExchangeContract.Distribution.GATHER, List.of(), List.of(), true);
        TaskGraph graph = new TaskGraph(
                List.of(new Field("x", Type.BIGINT)),
                List.of(new TaskGraph.Stage(0, root, output, TaskGraph.Placement.ONE_WORKER)),
                List.of());
        Message start = new Message.Start("q", "q/1", 0, List.of(worker.endpoint()), false, ExecutionOptions.DEFAULT);
        return new Frame(start, TaskGraphJson.write(graph)).encode();
    }

    private static void assertRefused(Connection connection, byte[] ticket, ErrorCode code) {
        try (ParcelReceiver stream = connection.open(ticket, 0)) {
            assertThatThrownBy(stream::next).hasFieldOrPropertyWithValue("code", code);
        }
    }
}
