package dev.skein.storage.parquet;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.storage.column.Column;
import dev.skein.storage.column.ColumnChunk;
import dev.skein.storage.file.OpenFile;
import dev.skein.storage.parquet.encoding.Buffers;
import dev.skein.storage.parquet.encoding.FormatException;
import dev.skein.storage.parquet.footer.ColumnChunks;
import org.jspecify.annotations.Nullable;

/// One column of a block, read from its file as rows are asked for. It names the file and column in any error.
final class PagedColumn implements ColumnChunk.Source {
    private final ParquetFile file;
    private final ColumnChunks chunks;
    private final ParquetFile.Slice slice;
    private final Buffers buffers;
    private @Nullable BlockDecoder decoder;

    PagedColumn(ParquetFile file, ColumnChunks chunks, ParquetFile.Slice slice, MemoryAccount account) {
        this.file = file;
        this.chunks = chunks;
        this.slice = slice;
        this.buffers = new Buffers(account);
    }

    @Override
    public Column range(int start, int count) {
        try {
            return decoder().range(start, count);
        } catch (FormatException failure) {
            throw failure.in(file.identity(), part());
        }
    }

    @Override
    public Column rows(int[] rows, int count) {
        try {
            return decoder().rows(rows, count);
        } catch (FormatException failure) {
            throw failure.in(file.identity(), part());
        }
    }

    private BlockDecoder decoder() {
        if (decoder == null) {
            OpenFile input = new OpenFile(file.identity());
            buffers.onClose(input::close);
            decoder = new BlockDecoder(file, input, chunks, slice, buffers);
        }
        return decoder;
    }

    private String part() {
        return "column \"" + chunks.name() + "\"";
    }

    @Override
    public void close() {
        decoder = null;
        buffers.close();
    }
}
