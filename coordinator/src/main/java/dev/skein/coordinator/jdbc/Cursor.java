package dev.skein.coordinator.jdbc;

import dev.skein.coordinator.Query;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// A running query as a result set reads it. One thread reads; any may cancel or close.
final class Cursor {
    private final Query query;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private int width;

    /// A `timeoutSeconds` of 0 sets no limit.
    Cursor(Query query, int timeoutSeconds) {
        this.query = query;
        if (timeoutSeconds > 0) {
            var _ = ended.orTimeout(timeoutSeconds, TimeUnit.SECONDS).exceptionally(_ -> {
                query.cancel(new SkeinException(
                        ErrorCode.TIMEOUT, "The query ran for longer than its timeout of " + timeoutSeconds + " s"));
                return false;
            });
        }
    }

    List<Field> start() {
        List<Field> columns = query.start();
        width = columns.size();
        return columns;
    }

    /// The next rows, or null at the end. They are all on the heap, so closing the query cannot pull them away.
    @Nullable
    Batch next() {
        try {
            Batch batch = query.readNext(this::fetch);
            if (batch == null) {
                close();
            }
            return batch;
        } catch (SkeinException failure) {
            close();
            throw failure;
        }
    }

    void cancel() {
        query.cancel(new SkeinException(ErrorCode.CANCELLED, "The query was cancelled"));
    }

    void close() {
        ended.complete(true);
        query.close();
    }

    private Batch fetch(Batch lazy) {
        Vector[] vectors = new Vector[width];
        for (int column = 0; column < width; column++) {
            vectors[column] = lazy.column(column);
        }
        return Batch.of(lazy.rowCount(), vectors);
    }
}
