package dev.skein.cluster.worker;

import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.membership.Joiner;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.WorkerInfo;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.SkeinException;
import dev.skein.core.Token;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.exchange.flight.FlightMemory;
import dev.skein.storage.Storage;
import dev.skein.worker.Worker;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.arrow.flight.FlightServer;

/// A worker process: an engine without a planner, its Flight server, and its place in the cluster. Thread-safe.
public final class WorkerNode implements AutoCloseable {
    /// Plans nest, and are parsed recursively.
    private static final long STACK_BYTES = 16L << 20;

    private static final Duration MAX_DRAIN = Duration.ofSeconds(25);

    private final ExecutorService threads = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("skein-flight-", 1)
            .stackSize(STACK_BYTES)
            .daemon()
            .factory());
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final int taskThreads;
    private final MemoryBudget budget;
    private final Storage storage;
    private final Worker worker;
    private final Peers peers;
    private final Attachments attachments;
    private final Runs runs;
    private final FlightServer server;
    private final Endpoint endpoint;
    private final Joiner joiner;

    /// Returns at once, and joins in the background.
    ///
    /// @param access what it may read, whatever a coordinator asks for
    /// @param seed any member's cluster port
    public WorkerNode(
            EngineOptions engine, FileAccess access, NodeOptions node, int flightPort, InetSocketAddress seed) {
        budget = new MemoryBudget(engine.memory());
        FlightMemory memory = new FlightMemory(budget.account("The network"));
        WorkerService service = new WorkerService(threads, memory);
        server = service.listen(new InetSocketAddress(node.bind(), flightPort), node.tls());
        endpoint = new Endpoint(node.host(), server.getPort(), UUID.randomUUID().toString());
        taskThreads = engine.threads();
        storage = new Storage(budget, engine.cache());
        worker = new Worker(storage, budget, taskThreads);
        peers = new Peers(node, memory);
        attachments = new Attachments(endpoint, node, this::info, ended::completeExceptionally);
        runs = new Runs(endpoint, worker, access, new SuppliedTables(budget), peers, threads, attachments::send);
        service.open(new Token(endpoint.bearerToken(node.secret())), attachments, runs);
        joiner = new Joiner(node, endpoint, seed, attachments::any, ended::completeExceptionally);
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    /// If any free port was asked for, it is 0 until the worker has joined.
    public int clusterPort() {
        return joiner.port();
    }

    /// Whether a coordinator may send it queries.
    public boolean isReady() {
        return attachments.isServing();
    }

    public WorkerInfo info() {
        return new WorkerInfo(
                endpoint.name(), taskThreads, budget.limit(), budget.used(), storage.cachedBytes(), runs.activity());
    }

    /// Returns when it has been closed. Throws if it cannot go on, as when its coordinator has another version.
    public void awaitEnd() {
        try {
            ended.join();
        } catch (RuntimeException failure) {
            throw SkeinException.from(failure);
        }
    }

    /// Takes no new queries, and waits a while for those that it has.
    public void drain() {
        attachments.leave(MAX_DRAIN);
    }

    /// Fails any query that it still takes part in.
    @Override
    public synchronized void close() {
        if (threads.isShutdown()) {
            return;
        }
        attachments.close();
        runs.close();
        try {
            server.close();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        joiner.close();
        threads.close();
        peers.close();
        worker.close();
        storage.close();
        budget.close();
        ended.complete(true);
    }
}
