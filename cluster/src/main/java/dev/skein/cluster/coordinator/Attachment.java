package dev.skein.cluster.coordinator;

import static java.util.Objects.requireNonNull;

import dev.skein.cluster.Log;
import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.wire.Connection;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.cluster.wire.Frame;
import dev.skein.cluster.wire.Message;
import dev.skein.cluster.wire.ParcelReceiver;
import dev.skein.coordinator.WorkerInfo;
import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.Token;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.UUID;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.Result;
import org.jspecify.annotations.Nullable;

/// One connection to a worker: the challenge, then the worker's notices, and the runs that depend on it. Thread-safe.
final class Attachment {
    private final Endpoint worker;
    private final Connection connection;
    private final Map<String, Cancellation> runs = new HashMap<>();

    /// Null until the worker has passed the challenge.
    private @Nullable WorkerInfo info;

    private boolean leaving;
    private boolean lost;

    Attachment(Endpoint worker, Connection connection) {
        this.worker = worker;
        this.connection = connection;
    }

    Endpoint worker() {
        return worker;
    }

    /// Returns when the worker has left in good order, and throws if it is refused or the connection breaks.
    void listen(NodeOptions node) {
        String version = Frame.version(node.version());
        String challenge = UUID.randomUUID().toString();
        Iterator<Result> notices = connection.act(Message.ATTACH, new Message.Hello(version, challenge));
        Message.Welcome welcome = Frame.decode(notices.next().getBody(), Message.Welcome.class);
        if (!new Token(worker.proof(node.secret(), challenge)).matches(welcome.proof())) {
            throw new SkeinException(ErrorCode.NOT_ALLOWED, "it failed to prove that it has the cluster's token");
        }
        if (!welcome.version().equals(version)) {
            throw new SkeinException(
                    ErrorCode.UNSUPPORTED,
                    "it runs Skein %s, and this coordinator %s".formatted(welcome.version(), version));
        }
        try {
            notices.forEachRemaining(
                    notice -> hear(Frame.decode(notice.getBody()).message()));
        } catch (FlightRuntimeException broken) {
            if (!hasLeft()) {
                throw broken;
            }
        }
    }

    private synchronized void hear(Message notice) {
        switch (notice) {
            case Message.Status status -> {
                if (info == null) {
                    Log.info(() -> "Worker " + worker.name() + " joined");
                }
                info = status.worker();
            }
            case Message.Leaving _ -> {
                leaving = true;
                detachIfLeft();
            }
            case Message.Failed(String run, ErrorCode code, String message) -> {
                Cancellation stop = runs.get(run);
                if (stop != null) {
                    // Only a worker that has lost sight of this coordinator cancels a run that is still wanted.
                    stop.cancel(
                            code == ErrorCode.CANCELLED
                                    ? ParcelReceiver.lost(worker, "it gave the query up")
                                    : new SkeinException(code, message));
                }
            }
            default -> throw Frame.malformed(null);
        }
    }

    synchronized boolean takesQueries() {
        return info != null && !leaving && !lost;
    }

    synchronized WorkerInfo info() {
        return requireNonNull(info);
    }

    /// Keeps the worker from leaving until [#end], and cancels `stop` if it fails or is lost. Returns a connection for
    /// the caller to close, or null if the worker takes no more queries.
    synchronized @Nullable Connection begin(String run, Cancellation stop) {
        if (!takesQueries()) {
            return null;
        }
        runs.put(run, stop);
        return connection.retain();
    }

    synchronized void end(String run) {
        runs.remove(run);
        detachIfLeft();
    }

    private synchronized boolean hasLeft() {
        return leaving && runs.isEmpty();
    }

    private void detachIfLeft() {
        if (hasLeft() && !lost) {
            lost = true;
            Log.info(() -> "Worker " + worker.name() + " left");
            connection.abort();
        }
    }

    /// Fails its runs, and tells whether the worker had ever been admitted.
    synchronized boolean lose(String how) {
        if (!lost) {
            lost = true;
            if (info != null) {
                Log.warn("Worker " + worker.name() + " was lost: " + how);
            }
            runs.values().forEach(stop -> stop.cancel(ParcelReceiver.lost(worker, how)));
            connection.abort();
        }
        return info != null;
    }
}
