package dev.skein.storage.table;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Field;
import dev.skein.storage.Chunk;
import dev.skein.storage.cache.ColumnCache;
import dev.skein.storage.cache.Slot;
import dev.skein.storage.column.ColumnChunk;
import dev.skein.storage.parquet.ParquetFile;
import java.util.Arrays;
import java.util.List;

/// One version of a file, with its places in the column cache. No other version can reach them. Thread-safe.
final class CachedFile {
    private final ParquetFile file;
    private final List<Field> fields;
    private final ColumnCache cache;
    /// By column and block; made for a column when it is first read.
    private final Slot[][] slots;
    private boolean dropped;

    CachedFile(ParquetFile file, ColumnCache cache) {
        this.file = file;
        this.fields = file.fields();
        this.cache = cache;
        this.slots = new Slot[fields.size()][];
    }

    ParquetFile file() {
        return file;
    }

    List<Field> fields() {
        return fields;
    }

    /// Roughly the heap that the footer and the slots take.
    long weight() {
        return 1024 + fields.size() * (400 + 100L * file.slices().size());
    }

    Chunk open(int block, int column, MemoryAccount account) {
        return new ColumnChunk(cache.open(slot(block, column), new Origin(file, block, column, account)));
    }

    /// Gives up the cached columns. Queries that still hold this version read on from the file, if it is unchanged.
    synchronized void drop() {
        dropped = true;
        for (Slot[] column : slots) {
            if (column != null) {
                invalidate(column);
            }
        }
    }

    private synchronized Slot slot(int block, int column) {
        if (slots[column] == null) {
            Slot[] created = new Slot[file.slices().size()];
            Arrays.setAll(created, _ -> new Slot());
            if (dropped) {
                invalidate(created);
            }
            slots[column] = created;
        }
        return slots[column][block];
    }

    private void invalidate(Slot[] column) {
        for (Slot slot : column) {
            cache.invalidate(slot);
        }
    }

    private record Origin(ParquetFile file, int block, int column, MemoryAccount account)
            implements ColumnCache.Origin {
        @Override
        public int rowCount() {
            return slice().rowCount();
        }

        @Override
        public long estimateSize() {
            return file.estimateSize(slice(), column);
        }

        @Override
        public ColumnChunk.Source open() {
            return file.open(slice(), column, account);
        }

        private ParquetFile.Slice slice() {
            return file.slices().get(block);
        }
    }
}
