package dev.skein.cluster.worker;

import dev.skein.cluster.Log;
import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.cluster.wire.Frame;
import dev.skein.cluster.wire.Message;
import dev.skein.coordinator.WorkerInfo;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// The coordinators that use this worker, each through one long call: usually one, but a new one may attach before the
/// loss of the old one has been noticed. Thread-safe.
final class Attachments {
    private static final int STATUS_MILLIS = 500;
    private static final int LEAVING_POLL_MILLIS = 20;

    private final Endpoint self;
    private final NodeOptions node;
    private final Supplier<WorkerInfo> status;
    private final Consumer<SkeinException> turnedAway;
    private final List<BlockingQueue<Message>> queues = new CopyOnWriteArrayList<>();
    private volatile boolean leaving;
    private volatile boolean closed;

    Attachments(Endpoint self, NodeOptions node, Supplier<WorkerInfo> status, Consumer<SkeinException> turnedAway) {
        this.self = self;
        this.node = node;
        this.status = status;
        this.turnedAway = turnedAway;
    }

    /// Answers the challenge, and then sends notices until the coordinator hangs up.
    void serve(Message.Hello hello, Consumer<Message> coordinator, BooleanSupplier hungUp) throws InterruptedException {
        String version = Frame.version(node.version());
        coordinator.accept(new Message.Welcome(version, self.proof(node.secret(), hello.challenge())));
        if (!hello.version().equals(version)) {
            turnedAway.accept(new SkeinException(
                    ErrorCode.UNSUPPORTED,
                    "The coordinator runs Skein %s, and this worker %s. All nodes must run the same version"
                            .formatted(hello.version(), version)));
            return;
        }
        BlockingQueue<Message> queue = new LinkedBlockingQueue<>();
        synchronized (this) {
            if (leaving) {
                return;
            }
            queues.add(queue);
        }
        Log.info(() -> "Serving a coordinator as " + self.name());
        try {
            for (Message notice = null; !closed && !hungUp.getAsBoolean(); ) {
                coordinator.accept(notice == null ? new Message.Status(status.get()) : notice);
                notice = queue.poll(leaving ? LEAVING_POLL_MILLIS : STATUS_MILLIS, TimeUnit.MILLISECONDS);
            }
        } finally {
            synchronized (this) {
                queues.remove(queue);
                notifyAll();
            }
        }
    }

    void send(Message notice) {
        queues.forEach(queue -> queue.add(notice));
    }

    boolean any() {
        return !queues.isEmpty();
    }

    boolean isServing() {
        return any() && !leaving;
    }

    /// A coordinator detaches once the last of its queries on this worker has ended.
    synchronized void leave(Duration patience) {
        leaving = true;
        send(new Message.Leaving());
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (any() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    void close() {
        closed = true;
        send(new Message.Leaving());
    }
}
