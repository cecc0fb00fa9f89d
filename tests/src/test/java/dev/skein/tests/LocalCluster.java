package dev.skein.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.coordinator.ClusterWorkers;
import dev.skein.cluster.worker.WorkerNode;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.RemoteWorkers;
import dev.skein.coordinator.WorkerInfo;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.Cancellation;
import dev.skein.core.Token;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.exchange.flight.Tls;
import dev.skein.worker.Execution;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A coordinator's side of a cluster and its workers in this JVM, joined by real Hazelcast and Flight on loopback.
/// The workers have no cache, so all their memory is the queries'.
final class LocalCluster implements AutoCloseable {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    /// Held so that their levels are kept.
    private static final List<Logger> LOGS = Stream.of("dev.skein.cluster", "io.grpc", "com.hazelcast")
            .map(Logger::getLogger)
            .toList();

    private static LocalCluster shared;

    private final NodeOptions node;
    private final MemoryBudget budget = new MemoryBudget(256 << 20);
    private final ClusterWorkers coordinatorSide;
    private final List<WorkerNode> workers = new ArrayList<>();

    LocalCluster() {
        this(node(UUID.randomUUID().toString(), 0, null, "test"));
    }

    LocalCluster(NodeOptions node) {
        LOGS.forEach(log -> log.setLevel(Level.SEVERE));
        this.node = node;
        this.coordinatorSide = new ClusterWorkers(node, budget);
    }

    static NodeOptions node(String secret, int clusterPort, Tls tls, String version) {
        return new NodeOptions(LOOPBACK, LOOPBACK.getHostAddress(), clusterPort, new Token(secret), tls, version);
    }

    /// Three workers that may read any file, for all tests that leave them as they are.
    static synchronized LocalCluster shared() {
        if (shared == null) {
            shared = new LocalCluster();
            IntStream.rangeClosed(1, 3).forEach(threads -> shared.addWorker(threads, "1g", FileAccess.USER));
            shared.awaitWorkers(3);
        }
        return shared;
    }

    NodeOptions node() {
        return node;
    }

    int clusterPort() {
        return coordinatorSide.clusterPort();
    }

    List<WorkerNode> workers() {
        return workers;
    }

    WorkerNode addWorker(int threads, String memory, FileAccess access) {
        return addWorker(threads, memory, access, node, clusterPort());
    }

    WorkerNode addWorker(int threads, String memory, FileAccess access, NodeOptions own, int seedPort) {
        EngineOptions engine = EngineOptions.parse(Map.of("threads", "" + threads, "memory", memory, "cache", "0"));
        NodeOptions anyPort = new NodeOptions(own.bind(), own.host(), 0, own.secret(), own.tls(), own.version());
        workers.add(new WorkerNode(engine, access, anyPort, 0, new InetSocketAddress(LOOPBACK, seedPort)));
        return workers.getLast();
    }

    void awaitWorkers(int count) {
        await(count + " workers", () -> coordinatorSide.list().size() == count);
    }

    /// Closing it leaves the cluster running.
    Coordinator coordinator(EngineOptions options) {
        return new Coordinator(options, FileAccess.USER, _ -> new RemoteWorkers() {
            @Override
            public List<WorkerInfo> list() {
                return coordinatorSide.list();
            }

            @Override
            public Execution start(Job job, Cancellation cancellation) {
                return coordinatorSide.start(job, cancellation);
            }

            @Override
            public void close() {}
        });
    }

    long shuffledBytes() {
        return workers.stream()
                .mapToLong(worker -> worker.info().activity().shuffledBytes())
                .sum();
    }

    /// Waits until no node runs a query or holds any memory.
    void awaitIdle() {
        await(
                "idle workers",
                () -> workers.stream()
                        .allMatch(worker -> worker.info().activity().running() == 0));
        await(
                "free memory on the workers",
                () -> workers.stream().allMatch(worker -> worker.info().memoryUsed() == 0));
        await("free memory on the coordinator", () -> budget.used() == 0);
    }

    static void await(String what, BooleanSupplier condition) {
        Instant deadline = Instant.now().plusSeconds(40);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as("the wait for %s", what).isBefore(deadline);
            LockSupport.parkNanos(1_000_000);
        }
    }

    /// As if the coordinator's process had ended.
    void stopCoordinator() {
        coordinatorSide.close();
    }

    @Override
    public void close() {
        coordinatorSide.close();
        workers.parallelStream().forEach(WorkerNode::close);
        budget.close();
    }
}
