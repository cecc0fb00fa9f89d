package dev.skein.exchange.spool;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.lang.foreign.MemorySegment;
import dev.skein.core.memory.Memory;
import dev.skein.core.memory.Block;
import dev.skein.core.memory.MemoryAccount;
import java.util.List;

/// Rows stored by column in one off-heap block, any of which can be read by its number. Once filled, any number of
/// threads may read it. What is read from it does not refer to its memory.
public final class Page implements AutoCloseable {
    private final int rowCount;
    private final Block block;
    private final AtomicInteger holders = new AtomicInteger(1);
    private final StoredColumn[] columns;

    Page(List<ColumnShape> shapes, int rowCount, MemoryAccount account) {
        long size = 0;
        for (ColumnShape shape : shapes) {
            size += shape.sizeInBytes(rowCount);
        }
        this.rowCount = rowCount;
        this.block = account.allocate(size);
        this.columns = new StoredColumn[shapes.size()];
        long address = block.address();
        for (int column = 0; column < columns.length; column++) {
            columns[column] = new StoredColumn(shapes.get(column), rowCount, address);
            address += shapes.get(column).sizeInBytes(rowCount);
        }
    }

    public int rowCount() {
        return rowCount;
    }

    public int columnCount() {
        return columns.length;
    }

    public StoredColumn column(int column) {
        return columns[column];
    }

    public boolean hasCodes() {
        return Arrays.stream(columns).anyMatch(column -> column.shape().dictionary() != null);
    }

    public long sizeInBytes() {
        return block.size();
    }

    public MemorySegment memory() {
        return Memory.segment(block.address(), block.size());
    }

    /// Adds a holder. The page is freed when each has closed it.
    public Page retain() {
        holders.incrementAndGet();
        return this;
    }

    @Override
    public void close() {
        if (holders.decrementAndGet() == 0) {
            block.close();
        }
    }
}
