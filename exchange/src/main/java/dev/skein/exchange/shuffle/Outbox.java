package dev.skein.exchange.shuffle;

import dev.skein.exchange.spool.Page;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// What one worker has yet to send to one other, for all stages of a query, in order. Thread-safe.
public final class Outbox {
    public static final int BATCH_BYTES = 256 << 10;

    private static final long MAX_BACKLOG_BYTES = 16L << 20;

    private record Entry(Parcel parcel, @Nullable Page page) {}

    private final Queue<Entry> entries = new ArrayDeque<>();
    private long bytes;
    private int controlParcels;
    private boolean connected;
    private boolean finished;
    private @Nullable CompletableFuture<?> room;

    Outbox() {}

    /// Takes over one reference to the parcel's page.
    void add(Parcel parcel, Page page) {
        add(new Entry(parcel, page));
    }

    void add(Parcel control) {
        add(new Entry(control, null));
    }

    private synchronized void add(Entry entry) {
        if (!finished) {
            entries.add(entry);
            bytes += entry.parcel.sizeInBytes();
            controlParcels += entry.page == null ? 1 : 0;
            if (isDue()) {
                notifyAll();
            }
        }
    }

    /// No page is read before its channel has ended, so pages can wait for a full batch or a control parcel.
    private boolean isDue() {
        return bytes >= BATCH_BYTES || controlParcels > 0 || finished;
    }

    /// What a producer must wait for, or null. It never waits for a peer that has not started to read.
    synchronized @Nullable CompletableFuture<?> backPressure() {
        if (!connected || bytes <= MAX_BACKLOG_BYTES) {
            return null;
        }
        if (room == null) {
            room = new CompletableFuture<>();
        }
        return room;
    }

    /// For the transport: waits until parcels are due, and hands over up to about [#BATCH_BYTES] of them. A
    /// parcel's data is valid only during the call to `copy`, which must not block. False if there will be no more.
    public boolean take(Consumer<Parcel> copy) throws InterruptedException {
        CompletableFuture<?> waiting;
        synchronized (this) {
            connected = true;
            while (!isDue()) {
                wait();
            }
            if (entries.isEmpty()) {
                return false;
            }
            for (long taken = 0; taken < BATCH_BYTES && !entries.isEmpty(); ) {
                Entry entry = entries.remove();
                copy.accept(entry.parcel);
                taken += entry.parcel.sizeInBytes();
                bytes -= entry.parcel.sizeInBytes();
                if (entry.page == null) {
                    controlParcels--;
                } else {
                    entry.page.close();
                }
            }
            waiting = bytes <= MAX_BACKLOG_BYTES / 2 ? room : null;
            room = waiting == null ? room : null;
        }
        if (waiting != null) {
            waiting.complete(null);
        }
        return true;
    }

    /// Nothing more will be added.
    synchronized void finish() {
        finished = true;
        notifyAll();
    }

    /// Forgets what has not been sent, so that its memory can be freed.
    synchronized void discard() {
        entries.clear();
        finish();
    }
}
