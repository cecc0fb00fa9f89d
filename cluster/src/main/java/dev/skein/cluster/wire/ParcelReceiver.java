package dev.skein.cluster.wire;

import static java.util.Objects.requireNonNull;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.exchange.flight.FlightErrors;
import dev.skein.exchange.shuffle.Parcel;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;
import org.jspecify.annotations.Nullable;

/// The calling end of a stream of parcels. One thread reads and closes it; any may cancel it.
public final class ParcelReceiver implements AutoCloseable {
    private final FlightStream stream;
    private final Endpoint sender;
    private final int attempt;
    private @Nullable ParcelColumns columns;
    private int rows;
    private int nextRow;
    private long sequence;
    private boolean cancelled;

    ParcelReceiver(FlightStream stream, Endpoint sender, int attempt) {
        this.stream = stream;
        this.sender = sender;
        this.attempt = attempt;
    }

    /// Waits for the next parcel, which is valid until the next call; null at the end. Throws the sender's own error,
    /// or WORKER_LOST if the stream breaks.
    public @Nullable Parcel next() {
        while (nextRow == rows) {
            if (!awaitBatch()) {
                return null;
            }
            if (columns == null) {
                columns = ParcelColumns.of(stream.getRoot());
            }
            rows = stream.getRoot().getRowCount();
            nextRow = 0;
        }
        ParcelColumns batch = requireNonNull(columns);
        if (batch.attempt().get(nextRow) != attempt || batch.sequence().get(nextRow) != sequence) {
            throw lost(sender, "its rows arrived out of order");
        }
        sequence++;
        return batch.read(nextRow++);
    }

    private boolean awaitBatch() {
        try {
            return stream.next();
        } catch (FlightRuntimeException failure) {
            SkeinException coded = FlightErrors.fromFlight(failure);
            throw coded != null ? coded : lost(sender, "the connection to it broke");
        } catch (RuntimeException failure) {
            if (failure.getCause() instanceof InterruptedException) {
                Thread.currentThread().interrupt();
                throw new SkeinException(ErrorCode.CANCELLED, "The query's reader was interrupted", failure);
            }
            throw failure;
        }
    }

    public static SkeinException lost(Endpoint worker, String how) {
        return new SkeinException(
                ErrorCode.WORKER_LOST, "Worker %s was lost: %s. Run the query again".formatted(worker.name(), how));
    }

    /// Wakes the reader, and tells the sender.
    public synchronized void cancel() {
        if (!cancelled) {
            cancelled = true;
            stream.cancel("No more is needed", null);
        }
    }

    @Override
    public synchronized void close() {
        cancelled = true;
        try {
            stream.close();
        } catch (Exception failure) {
            throw SkeinException.from(failure);
        }
    }
}
