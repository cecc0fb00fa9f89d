package dev.skein.cluster.membership;

import dev.skein.cluster.Log;
import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.core.SkeinException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Keeps a worker in its coordinator's cluster. Whenever no coordinator uses the worker, because none has started yet,
/// or it restarted, or it gave the worker up for lost, the worker leaves the list of members and joins afresh.
public final class Joiner implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(250);
    private static final int CONNECT_MILLIS = 2000;

    /// How long a listed coordinator may take to challenge the worker.
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final Duration MAX_PAUSE = Duration.ofSeconds(8);

    /// A worker that is started together with its coordinator has nothing to complain of.
    private static final Duration QUIET_START = Duration.ofSeconds(15);

    private final NodeOptions node;
    private final Endpoint worker;
    private final InetSocketAddress seed;
    private final BooleanSupplier isAttached;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Thread thread;
    private volatile int port;
    private @Nullable InetSocketAddress lastCoordinator;
    private String lastComplaint = "";

    /// @param seed any member's cluster port; its name is looked up anew for each attempt
    /// @param failed is told if the worker cannot be a member at all
    public Joiner(
            NodeOptions node,
            Endpoint worker,
            InetSocketAddress seed,
            BooleanSupplier isAttached,
            Consumer<SkeinException> failed) {
        this.node = node;
        this.worker = worker;
        this.seed = seed;
        this.isAttached = isAttached;
        this.port = node.clusterPort();
        this.thread = Thread.ofPlatform()
                .name("skein-joiner")
                .daemon()
                .uncaughtExceptionHandler((_, failure) -> failed.accept(SkeinException.from(failure)))
                .start(this::keepJoining);
    }

    /// The worker's cluster port. If any free one was asked for, it is 0 until the worker has joined.
    public int port() {
        return port;
    }

    private void keepJoining() {
        Instant started = Instant.now();
        Duration pause = POLL;
        for (int attempt = 0; !closed.isDone(); attempt++) {
            // The member that was named may be gone for good.
            InetSocketAddress named = attempt % 2 == 1 && lastCoordinator != null ? lastCoordinator : seed;
            InetSocketAddress target = new InetSocketAddress(named.getHostString(), named.getPort());
            String name = Endpoint.authority(named.getHostString(), named.getPort());
            if (!isListening(target)) {
                if (Instant.now().isAfter(started.plus(QUIET_START))) {
                    complain("Nothing answers at " + name + ". Still trying to join");
                }
                sleep(POLL.multipliedBy(2));
            } else if (serve(target, name)) {
                pause = POLL;
            } else {
                sleep(pause);
                pause = pause.compareTo(MAX_PAUSE) < 0 ? pause.multipliedBy(2) : MAX_PAUSE;
            }
        }
    }

    /// Stays a member for as long as that is of use, and tells whether it ever was.
    private boolean serve(InetSocketAddress target, String name) {
        boolean served = false;
        try (Membership membership = Membership.join(node, port, target, worker)) {
            port = membership.port();
            long lastAttached = System.nanoTime();
            while (!closed.isDone()) {
                InetSocketAddress coordinator = membership.coordinator();
                if (coordinator == null) {
                    complain(
                            served
                                    ? "The coordinator is gone. Trying to join again"
                                    : "No coordinator accepts this worker at " + name + ": there is none, or that is"
                                            + " not its cluster port, or its SKEIN_CLUSTER_TOKEN differs. Still trying");
                    break;
                } else if (isAttached.getAsBoolean()) {
                    served = true;
                    lastAttached = System.nanoTime();
                    lastCoordinator = coordinator;
                    lastComplaint = "";
                } else if (System.nanoTime() - lastAttached > PATIENCE.toNanos()) {
                    complain("The coordinator does not call this worker at " + worker.name()
                            + ". Check --advertise and the TLS options. Still trying");
                    break;
                }
                sleep(POLL);
            }
        }
        return served;
    }

    /// Far cheaper than starting a member to find out.
    private static boolean isListening(InetSocketAddress target) {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(target, CONNECT_MILLIS);
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private void complain(String complaint) {
        if (!complaint.equals(lastComplaint)) {
            lastComplaint = complaint;
            Log.warn(complaint);
        }
    }

    private void sleep(Duration time) {
        closed.copy()
                .completeOnTimeout(false, time.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public void close() {
        closed.complete(true);
        try {
            thread.join(CONNECT_MILLIS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
