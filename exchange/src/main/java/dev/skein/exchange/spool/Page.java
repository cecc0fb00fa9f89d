package dev.skein.exchange.spool;

import dev.skein.core.memory.Block;
import dev.skein.core.memory.Memory;
import dev.skein.core.memory.MemoryAccount;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// Rows stored by column in one off-heap block, any of which can be read by its number. Once filled, any number of
/// threads may read it. What is read from it does not refer to its memory.
public final class Page implements AutoCloseable {
    private static final ColumnShape ABSENT = new ColumnShape(ColumnShape.Form.LONGS, 0, 0, false, 0, null);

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

    /// A copy in which the columns that are not `kept` take no room, and must not be read.
    public Page keeping(BitSet kept, MemoryAccount account) {
        List<ColumnShape> shapes = new ArrayList<>();
        for (int column = 0; column < columns.length; column++) {
            shapes.add(kept.get(column) ? columns[column].shape() : ABSENT);
        }
        Page copy = new Page(shapes, rowCount, account);
        long from = block.address();
        long to = copy.block.address();
        for (int column = 0; column < columns.length; column++) {
            long size = columns[column].shape().sizeInBytes(rowCount);
            if (kept.get(column)) {
                Memory.copy(from, to, size);
            }
            from += size;
            to += shapes.get(column).sizeInBytes(rowCount);
        }
        return copy;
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
