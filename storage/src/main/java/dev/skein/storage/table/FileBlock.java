package dev.skein.storage.table;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Field;
import dev.skein.core.type.Value;
import dev.skein.storage.Chunk;
import dev.skein.storage.RowBlock;
import dev.skein.storage.column.NullChunk;
import dev.skein.storage.parquet.ParquetFile;
import java.util.List;

/// A block of a file, seen with a table's columns.
final class FileBlock implements RowBlock {
    private final CachedFile file;
    private final int block;
    private final ParquetFile.Slice slice;
    private final List<Field> columns;
    private final int[] fileColumns;

    /// `fileColumns` gives the file's column for each of the table's, or [MergedSchema#ABSENT].
    FileBlock(CachedFile file, int block, List<Field> columns, int[] fileColumns) {
        this.file = file;
        this.block = block;
        this.slice = file.file().slices().get(block);
        this.columns = columns;
        this.fileColumns = fileColumns;
    }

    @Override
    public int rowCount() {
        return slice.rowCount();
    }

    @Override
    public long identity() {
        return (long) file.file().identity().version().path().hashCode() << 32 | (long) block << 8;
    }

    @Override
    public Bounds bounds(int column) {
        columns.get(column).requireSupported();
        return fileColumns[column] == MergedSchema.ABSENT
                ? new Bounds(Value.NULL, Value.NULL, true, false)
                : file.file().bounds(slice, fileColumns[column]);
    }

    @Override
    public Chunk open(int column, MemoryAccount account) {
        columns.get(column).requireSupported();
        return fileColumns[column] == MergedSchema.ABSENT
                ? new NullChunk(columns.get(column).type().layout())
                : file.open(block, fileColumns[column], account);
    }
}
