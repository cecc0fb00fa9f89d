package dev.skein.storage.parquet;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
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
        } catch (FormatException | SkeinException failure) {
            throw named(failure);
        }
    }

    @Override
    public Column rows(int[] rows, int count) {
        try {
            return decoder().rows(rows, count);
        } catch (FormatException | SkeinException failure) {
            throw named(failure);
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

    /// Running out of memory names the file too, since a damaged page can claim any size.
    private RuntimeException named(RuntimeException failure) {
        String part = "column \"" + chunks.name() + "\"";
        return switch (failure) {
            case FormatException fault -> fault.in(file.identity(), part);
            case SkeinException coded
            when coded.code() == ErrorCode.OUT_OF_MEMORY ->
                new FormatException(coded.code(), coded.getMessage()).in(file.identity(), part);
            default -> failure;
        };
    }

    @Override
    public void close() {
        decoder = null;
        buffers.close();
    }
}
