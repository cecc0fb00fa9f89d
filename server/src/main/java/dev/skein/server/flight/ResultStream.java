package dev.skein.server.flight;

import dev.skein.coordinator.Query;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.arrow.ArrowEncoder;
import dev.skein.exchange.arrow.LargeBatch;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/// Sends a query's rows no faster than the client takes them. It is made on the call's thread and run on another,
/// because gRPC tells of room and of cancellation only once the call's thread has returned.
final class ResultStream implements Runnable {
    private final Query query;
    private final List<Field> columns;
    private final BufferAllocator allocator;
    private final ServerStreamListener listener;
    private final Runnable onEnd;
    private final ArrowEncoder encoder;
    private final LargeBatch joined;
    private final Semaphore changes = new Semaphore(0);

    ResultStream(Handles.Result result, BufferAllocator allocator, ServerStreamListener listener, Runnable onEnd) {
        this.query = result.query();
        this.columns = result.columns();
        this.allocator = allocator;
        this.listener = listener;
        this.onEnd = onEnd;
        List<Type> types =
                columns.stream().map(Field::type).map(ArrowSchemas::sentAs).toList();
        this.encoder = new ArrowEncoder(types, allocator);
        this.joined = new LargeBatch(types);
        listener.setOnReadyHandler(changes::release);
        listener.setOnCancelHandler(() -> query.cancel(abandoned()));
        query.cancellation().onCancel(changes::release);
    }

    static SkeinException abandoned() {
        return new SkeinException(ErrorCode.CANCELLED, "The client cancelled the call or went away");
    }

    /// The query is closed first, so a client that has its answer finds the query ended and its memory free.
    @Override
    public void run() {
        try {
            try (query) {
                send();
            } finally {
                onEnd.run();
            }
            listener.completed();
        } catch (RuntimeException | Error failure) {
            listener.error(CodedErrors.toFlight(listener.isCancelled() ? abandoned() : failure));
        }
    }

    private void send() {
        try (VectorSchemaRoot root = VectorSchemaRoot.create(ArrowSchemas.ofColumns(columns), allocator)) {
            VectorLoader loader = new VectorLoader(root);
            listener.start(root);
            for (boolean first = true; ; first = false) {
                awaitRoom();
                try (ArrowRecordBatch encoded = first || !joined.pays() ? query.readNext(encoder::encode) : join()) {
                    if (encoded == null) {
                        return;
                    }
                    loader.load(encoded);
                }
                listener.putNext();
                root.clear();
            }
        }
    }

    /// A short batch is a sign that rows are scarce, so it is sent without waiting for more. Null at the end.
    private @Nullable ArrowRecordBatch join() {
        joined.clear();
        Integer added;
        do {
            added = query.readNext(batch -> {
                joined.append(batch);
                return batch.rowCount();
            });
        } while (added != null && added >= Batch.MAX_ROWS / 2 && !joined.isFull());
        return joined.rowCount() == 0 ? null : encoder.encode(joined);
    }

    private void awaitRoom() {
        changes.drainPermits();
        while (!listener.isReady()) {
            query.cancellation().check();
            changes.acquireUninterruptibly();
        }
    }
}
