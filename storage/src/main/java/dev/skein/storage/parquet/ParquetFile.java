package dev.skein.storage.parquet;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Field;
import dev.skein.core.type.Layout;
import dev.skein.storage.RowBlock;
import dev.skein.storage.column.ColumnChunk;
import dev.skein.storage.file.FileIdentity;
import dev.skein.storage.file.OpenFile;
import dev.skein.storage.parquet.footer.ColumnChunks;
import dev.skein.storage.parquet.footer.Footer;
import dev.skein.storage.parquet.footer.FooterReader;
import dev.skein.storage.parquet.page.PageDirectory;
import dev.skein.storage.parquet.page.SharedPages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/// One version of a Parquet file, cut into blocks. Thread-safe.
public final class ParquetFile {
    /// `rowCount` rows of a row group, from its row `firstRow` on.
    public record Slice(int group, int firstRow, int rowCount) {}

    private record ChunkKey(ColumnChunks column, int group) {}

    private final FileIdentity identity;
    private final Footer footer;
    private final SharedPages sharedPages;
    private final List<Slice> slices;
    /// Only for row groups of several blocks, which would each walk the same headers.
    private final Map<ChunkKey, PageDirectory> directories = new ConcurrentHashMap<>();

    public ParquetFile(FileIdentity identity, SharedPages sharedPages) {
        identity.awaitSettled();
        this.identity = identity;
        this.footer = FooterReader.read(identity);
        this.sharedPages = sharedPages;
        List<Slice> all = new ArrayList<>();
        for (int group = 0; group < footer.groupRows().size(); group++) {
            int rows = footer.groupRows().get(group);
            for (long first = 0; first < rows; first += RowBlock.MAX_ROWS) {
                all.add(new Slice(group, (int) first, (int) Math.min(RowBlock.MAX_ROWS, rows - first)));
            }
        }
        this.slices = List.copyOf(all);
    }

    public FileIdentity identity() {
        return identity;
    }

    public List<Field> fields() {
        return footer.columns().stream().map(Footer.Column::field).toList();
    }

    public List<Slice> slices() {
        return slices;
    }

    public RowBlock.Bounds bounds(Slice slice, int column) {
        return chunks(column).bounds(slice.group());
    }

    /// Roughly the memory that a column of a block takes when it is decoded.
    public long estimateSize(Slice slice, int column) {
        ColumnChunks chunks = chunks(column);
        long bytesPerRow = chunks.stored().type().layout() == Layout.BYTES
                ? Math.min(chunks.uncompressedSize(slice.group()) / groupRows(slice), Integer.MAX_VALUE) + 1
                : chunks.stored().laneWidth();
        return bytesPerRow * slice.rowCount();
    }

    /// Touches the file only when rows are asked for.
    public ColumnChunk.Source open(Slice slice, int column, MemoryAccount account) {
        return new PagedColumn(this, chunks(column), slice, account);
    }

    PageDirectory directory(OpenFile file, ColumnChunks column, Slice slice) {
        int rows = groupRows(slice);
        if (rows == slice.rowCount()) {
            return PageDirectory.read(file, column.start(slice.group()), rows);
        }
        return directories.computeIfAbsent(new ChunkKey(column, slice.group()), _ -> {
            PageDirectory directory = PageDirectory.read(file, column.start(slice.group()), rows);
            identity.requireCurrent();
            return directory;
        });
    }

    SharedPages sharedPages() {
        return sharedPages;
    }

    int groupRows(Slice slice) {
        return footer.groupRows().get(slice.group());
    }

    private ColumnChunks chunks(int column) {
        Footer.Column entry = footer.columns().get(column);
        entry.field().requireSupported();
        return Objects.requireNonNull(entry.chunks());
    }
}
