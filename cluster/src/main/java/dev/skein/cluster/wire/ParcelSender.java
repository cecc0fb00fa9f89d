package dev.skein.cluster.wire;

import dev.skein.exchange.flight.FlightErrors;
import dev.skein.exchange.flight.FlightMemory;
import dev.skein.exchange.flight.Listener;
import dev.skein.exchange.shuffle.Outbox;
import dev.skein.exchange.shuffle.Parcel;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/// The serving end of a stream of parcels. It is made on gRPC's thread, and then used by one other.
public final class ParcelSender implements AutoCloseable {
    /// What a parcel takes besides its header and data.
    private static final int ROW_BYTES = 33;

    private static final int FIRST_ROWS = 16;
    private static final int FIRST_BYTES_PER_ROW = 256;

    private final ServerStreamListener stream;
    private final FlightMemory memory;
    private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
    private @Nullable Open open;
    private int rows;
    private long bytes;
    private long sequence;
    private boolean queueCharged;

    private record Open(VectorSchemaRoot root, ParcelColumns columns) {}

    public ParcelSender(ServerStreamListener stream, FlightMemory memory) {
        this.stream = stream;
        this.memory = memory;
        stream.setOnReadyHandler(this::wake);
        stream.setOnCancelHandler(() -> {
            cancelled.complete(true);
            wake();
        });
    }

    /// Completes, on the network's thread, when the receiver has cancelled the stream or has vanished.
    public CompletableFuture<?> cancelled() {
        return cancelled;
    }

    /// Copies the parcel, and never waits.
    public void add(Parcel parcel, int attempt) {
        if (open == null) {
            VectorSchemaRoot root = VectorSchemaRoot.create(ParcelColumns.SCHEMA, memory.allocator());
            open = new Open(root, ParcelColumns.of(root));
            // Most streams carry very little, and Arrow's default is room for thousands of rows.
            root.getFieldVectors().forEach(vector -> vector.setInitialCapacity(FIRST_ROWS));
            open.columns.header().setInitialCapacity(FIRST_ROWS, FIRST_BYTES_PER_ROW);
            open.columns.data().setInitialCapacity(FIRST_ROWS, FIRST_BYTES_PER_ROW);
            root.allocateNew();
        }
        open.columns.write(rows++, parcel, attempt, sequence++);
        bytes += ROW_BYTES + parcel.sizeInBytes();
    }

    public boolean isFull() {
        return bytes >= Outbox.BATCH_BYTES;
    }

    /// Sends what has been added, once the receiver has room for it. Drops it if the stream is cancelled.
    public void flush() throws InterruptedException {
        if (open == null || rows == 0) {
            return;
        }
        if (awaitRoom()) {
            if (sequence == rows) {
                stream.start(open.root);
            }
            if (isFull() && !queueCharged) {
                queueCharged = true;
                memory.onAllocation(Listener.QUEUED_BYTES + Outbox.BATCH_BYTES);
            }
            open.root.setRowCount(rows);
            stream.putNext();
        }
        // Resetting the vectors would also zero their data.
        open.columns.header().setLastSet(-1);
        open.columns.data().setLastSet(-1);
        rows = 0;
        bytes = 0;
    }

    private synchronized boolean awaitRoom() throws InterruptedException {
        while (!stream.isReady() && !cancelled.isDone()) {
            wait();
        }
        return !cancelled.isDone();
    }

    private synchronized void wake() {
        notifyAll();
    }

    public void complete() {
        stream.completed();
    }

    public void fail(Throwable failure) {
        stream.error(FlightErrors.toFlight(failure));
    }

    /// Frees the buffers, and leaves the stream as it is.
    @Override
    public void close() {
        if (open != null) {
            open.root.close();
            open = null;
        }
        if (queueCharged) {
            queueCharged = false;
            memory.onRelease(Listener.QUEUED_BYTES + Outbox.BATCH_BYTES);
        }
    }
}
