package dev.skein.operators.scan;

import dev.skein.core.vector.RowsBatch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.storage.Chunk;
import org.jspecify.annotations.Nullable;

/// Some rows of the open block.
final class ScanBatch extends RowsBatch {
    private final OpenBlock block;
    /// The table's number for each of the batch's columns, or null if they are the same.
    private final int @Nullable [] columns;

    ScanBatch(OpenBlock block, int @Nullable [] columns) {
        this.block = block;
        this.columns = columns;
    }

    @Override
    protected Vector read(int column, int @Nullable [] rows, int start, int count, VectorBuffer into) {
        Chunk chunk = block.chunk(columns == null ? column : columns[column]);
        return rows == null ? chunk.read(start, count, into) : chunk.gather(rows, count, into);
    }
}
