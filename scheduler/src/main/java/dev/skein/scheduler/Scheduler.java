package dev.skein.scheduler;

import dev.skein.core.Cancellation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/// The thread pool. A free thread takes a turn from the [TaskGroup] that has had the least time, so queries share the
/// threads equally however many tasks each has, and a new query starts at the next morsel boundary.
public final class Scheduler implements AutoCloseable {
    /// Expressions nest, and are evaluated recursively.
    private static final long STACK_BYTES = 16L << 20;

    /// One group's claim on the pool. Guarded by the lock.
    static final class Share {
        private final Queue<Runnable> turns = new ArrayDeque<>();
        private long nanos;
    }

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition available = lock.newCondition();
    private final List<Share> waiting = new ArrayList<>();
    private final int threads;
    /// The time of the share that ran last. One that was idle restarts here, so that it cannot save time up.
    private long clock;

    private boolean closed;

    public Scheduler(int threads) {
        this.threads = threads;
        for (int index = 0; index < threads; index++) {
            Thread.ofPlatform()
                    .name("skein-task-" + index)
                    .daemon()
                    .stackSize(STACK_BYTES)
                    .start(this::work);
        }
    }

    public int threads() {
        return threads;
    }

    /// A group for one query's tasks. A task that throws cancels `cancellation` with its failure.
    public TaskGroup newGroup(Cancellation cancellation) {
        Share share = new Share();
        return new TaskGroup(turn -> enqueue(share, turn), cancellation);
    }

    private void enqueue(Share share, Runnable turn) {
        lock.lock();
        try {
            if (!closed) {
                if (share.turns.isEmpty()) {
                    share.nanos = Math.max(share.nanos, clock);
                    waiting.add(share);
                }
                share.turns.add(turn);
                available.signal();
                return;
            }
        } finally {
            lock.unlock();
        }
        // A query that outlives the pool still has to end its tasks.
        Thread.ofVirtual().start(turn);
    }

    private void work() {
        lock.lock();
        try {
            for (Share share = awaitShare(); share != null; share = awaitShare()) {
                Runnable turn = share.turns.remove();
                if (share.turns.isEmpty()) {
                    waiting.remove(share);
                }
                long nanos = runUnlocked(turn);
                share.nanos += nanos;
            }
        } finally {
            lock.unlock();
        }
    }

    private long runUnlocked(Runnable turn) {
        lock.unlock();
        try {
            long start = System.nanoTime();
            turn.run();
            return System.nanoTime() - start;
        } finally {
            lock.lock();
        }
    }

    private @Nullable Share awaitShare() {
        while (waiting.isEmpty()) {
            if (closed) {
                return null;
            }
            available.awaitUninterruptibly();
        }
        Share least = waiting.getFirst();
        for (Share share : waiting) {
            least = share.nanos < least.nanos ? share : least;
        }
        clock = Math.max(clock, least.nanos);
        return least;
    }

    /// Ends the threads once they have run the turns that are queued.
    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            available.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
