package dev.skein.exchange.spool;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.ArrayList;
import java.util.List;

/// Copies one task's batches into a [Spool]. Rows reach the spool when a page is full, when the partition changes, and
/// on [#flush].
public final class SpoolWriter {
    private static final long PAGE_TEXT_BYTES = 1 << 20;

    private final Spool.Destination destination;
    private final ColumnBuffer[] buffers;
    private final int pageRows;
    private final MemoryAccount account;
    private final VectorBuffer scratch = new VectorBuffer();
    private long partition;
    private int filled;

    SpoolWriter(Spool.Destination destination, ColumnBuffer[] buffers, int pageRows, MemoryAccount account) {
        this.destination = destination;
        this.buffers = buffers;
        this.pageRows = pageRows;
        this.account = account;
    }

    public void append(long partition, Batch batch) {
        int count = batch.rowCount();
        if (partition != this.partition || filled + count > pageRows) {
            flush();
        }
        this.partition = partition;
        long textBytes = 0;
        for (int column = 0; column < buffers.length && count > 0; column++) {
            buffers[column].append(batch.column(column), count, filled);
            textBytes += buffers[column].textBytes();
        }
        filled += count;
        if (filled == pageRows || textBytes > PAGE_TEXT_BYTES) {
            flush();
        }
    }

    public void flush() {
        if (filled == 0) {
            return;
        }
        Vector[] vectors = new Vector[buffers.length];
        List<ColumnShape> shapes = new ArrayList<>(buffers.length);
        for (int column = 0; column < buffers.length; column++) {
            vectors[column] = buffers[column].vector(filled);
            shapes.add(buffers[column].shape(vectors[column], filled));
        }
        Page page = new Page(shapes, filled, account);
        for (int column = 0; column < buffers.length; column++) {
            page.column(column).write(vectors[column], null, 0, filled, 0, scratch);
            buffers[column].clear();
        }
        filled = 0;
        destination.add(partition, page);
    }
}
