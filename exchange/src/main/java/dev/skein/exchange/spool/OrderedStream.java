package dev.skein.exchange.spool;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// Hands a spool's pages to one reader in the order of their partitions, while they are being written, and holds the
/// writers back when the reader lags. Partitions are opened in ascending order, and each is sealed in the end.
public final class OrderedStream {
    private static final long MAX_LEAD_BYTES = 8L << 20;
    private static final long MAX_LEAD_ROWS = 1 << 20;

    private final Spool spool;
    private final Cancellation cancellation;
    private final NavigableSet<Long> open = new TreeSet<>();
    private boolean ended;
    private @Nullable CompletableFuture<?> room;

    public OrderedStream(Spool spool, Cancellation cancellation) {
        this.spool = spool;
        this.cancellation = cancellation;
        cancellation.onCancel(this::signal);
    }

    public synchronized void open(long partition) {
        open.add(partition);
    }

    /// Tells the reader that there may be new pages.
    public synchronized void signal() {
        if (spool.holdsAnyUpTo(head()) || cancellation.reason() != null) {
            notifyAll();
        }
    }

    public void seal(long partition) {
        synchronized (this) {
            open.remove(partition);
            signal();
        }
        wakeWriters();
    }

    /// Nothing more will be written.
    public synchronized void end() {
        ended = true;
        notifyAll();
    }

    /// The first partition that may still get pages.
    private long head() {
        return open.isEmpty() ? Long.MAX_VALUE : open.first();
    }

    /// What a writer of `partition` must wait for, or null if it may go on. The partition that the reader is waiting
    /// for is never held back.
    public synchronized @Nullable CompletableFuture<?> backPressure(long partition) {
        boolean full = spool.sizeInBytes() > MAX_LEAD_BYTES || spool.rowCount() > MAX_LEAD_ROWS;
        if (!full || (partition == head() && !spool.holdsAnyUpTo(partition))) {
            return null;
        }
        if (room == null) {
            room = new CompletableFuture<>();
        }
        return room;
    }

    /// Whether [#take] would return without waiting.
    public synchronized boolean isReady() {
        return ended || spool.holdsAnyUpTo(head());
    }

    /// Waits for the next page, which the caller closes; null at the end.
    public Spool.@Nullable Taken take() {
        Spool.Taken taken = awaitPage();
        wakeWriters();
        return taken;
    }

    private synchronized Spool.@Nullable Taken awaitPage() {
        while (true) {
            cancellation.check();
            Spool.Taken taken = spool.take(0, head());
            if (taken != null || ended) {
                return taken;
            }
            try {
                wait();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new SkeinException(ErrorCode.CANCELLED, "The query's reader was interrupted", interrupted);
            }
        }
    }

    private void wakeWriters() {
        CompletableFuture<?> waiting;
        synchronized (this) {
            waiting = room;
            room = null;
        }
        if (waiting != null) {
            waiting.complete(null);
        }
    }
}
