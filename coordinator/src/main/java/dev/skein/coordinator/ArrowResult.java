package dev.skein.coordinator;

import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.exchange.arrow.ArrowEncoder;
import dev.skein.exchange.arrow.ArrowTypes;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// A query's rows as a stream of Arrow batches. Closing it stops the query.
final class ArrowResult extends ArrowReader {
    private final Query query;
    private final List<Field> columns;
    private final ArrowEncoder encoder;
    private final boolean ownsAllocator;
    private long bytesRead;

    private ArrowResult(Query query, List<Field> columns, BufferAllocator allocator, boolean ownsAllocator) {
        super(allocator);
        this.query = query;
        this.columns = columns;
        this.encoder = new ArrowEncoder(columns.stream().map(Field::type).toList(), allocator);
        this.ownsAllocator = ownsAllocator;
    }

    /// Starts the query. Without an `allocator`, the result makes one of its own.
    static ArrowReader start(Query query, @Nullable BufferAllocator allocator) {
        try {
            List<Field> columns = query.start();
            return new ArrowResult(
                    query, columns, allocator == null ? new RootAllocator() : allocator, allocator == null);
        } catch (RuntimeException | Error failure) {
            query.close();
            throw failure;
        }
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        prepareLoadNextBatch();
        try {
            ArrowRecordBatch encoded = query.readNext(encoder::encode);
            if (encoded == null) {
                query.close();
                return false;
            }
            bytesRead += encoded.computeBodyLength();
            loadRecordBatch(encoded);
            return true;
        } catch (SkeinException failure) {
            query.close();
            throw failure;
        }
    }

    @Override
    public long bytesRead() {
        return bytesRead;
    }

    @Override
    protected void closeReadSource() {
        query.close();
        if (ownsAllocator) {
            allocator.close();
        }
    }

    @Override
    protected Schema readSchema() {
        return ArrowTypes.schema(columns);
    }
}
