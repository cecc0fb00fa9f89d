package dev.skein.exchange.spool;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// Hands a spool's pages to one reader in the order of their partitions, while they are being written, and holds the
/// writers back when the reader lags. Partitions are numbered from 0 without gaps, and each is sealed in the end.
public final class OrderedStream {
    private static final long MAX_LEAD_BYTES = 8L << 20;
    private static final long MAX_LEAD_ROWS = 1 << 20;

    private final Spool spool;
    private final Cancellation cancellation;
    private final Set<Long> sealed = new HashSet<>();
    /// The first partition that may still get pages.
    private long head;

    private boolean ended;
    private @Nullable CompletableFuture<?> room;

    public OrderedStream(Spool spool, Cancellation cancellation) {
        this.spool = spool;
        this.cancellation = cancellation;
        cancellation.onCancel(this::signal);
    }

    /// Tells the reader that there may be new pages.
    public synchronized void signal() {
        notifyAll();
    }

    public void seal(long partition) {
        synchronized (this) {
            sealed.add(partition);
            while (sealed.remove(head)) {
                head++;
            }
            notifyAll();
        }
        wakeWriters();
    }

    /// Nothing more will be written.
    public synchronized void end() {
        ended = true;
        notifyAll();
    }

    /// What a writer of `partition` must wait for, or null if it may go on. The partition that the reader is waiting
    /// for is never held back.
    public synchronized @Nullable CompletableFuture<?> backPressure(long partition) {
        boolean full = spool.sizeInBytes() > MAX_LEAD_BYTES || spool.rowCount() > MAX_LEAD_ROWS;
        if (!full || (partition == head && !spool.holdsAnyUpTo(head))) {
            return null;
        }
        if (room == null) {
            room = new CompletableFuture<>();
        }
        return room;
    }

    /// Waits for the next page, which the caller closes; null at the end.
    public @Nullable Page take() {
        Page page = awaitPage();
        wakeWriters();
        return page;
    }

    private synchronized @Nullable Page awaitPage() {
        while (true) {
            cancellation.check();
            Page page = spool.take(0, ended ? Long.MAX_VALUE : head);
            if (page != null || ended) {
                return page;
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
