package dev.skein.storage.parquet;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.memory.Block;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Layout;
import dev.skein.storage.RowBlock;
import dev.skein.storage.column.Column;
import dev.skein.storage.file.OpenFile;
import dev.skein.storage.parquet.encoding.Buffers;
import dev.skein.storage.parquet.encoding.Cursor;
import dev.skein.storage.parquet.encoding.PageValues;
import dev.skein.storage.parquet.footer.ColumnChunks;
import dev.skein.storage.parquet.footer.StoredType;
import dev.skein.storage.parquet.page.Page;
import dev.skein.storage.parquet.page.PageDirectory;
import dev.skein.storage.parquet.page.PageLoader;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/// Decodes the pages of one column of a block, each when one of its rows is first wanted, into arrays that span the
/// block. The loops that read those arrays therefore know nothing of pages.
final class BlockDecoder {
    private static final int MAX_DICTIONARY_BYTES = 4 << 20;

    private final ParquetFile file;
    private final OpenFile input;
    private final ColumnChunks chunks;
    private final ParquetFile.Slice slice;
    private final Buffers buffers;
    private final PageDirectory directory;
    private final int firstPage;
    private final boolean[] loaded;
    private final NullMask nulls;
    private final ValueBuffer values;
    private @Nullable DecodedDictionary dictionary;
    private int missing;
    private Column column;

    BlockDecoder(ParquetFile file, OpenFile input, ColumnChunks chunks, ParquetFile.Slice slice, Buffers buffers) {
        this.file = file;
        this.input = input;
        this.chunks = chunks;
        this.slice = slice;
        this.buffers = buffers;
        directory = file.directory(input, chunks, slice);
        firstPage = pageOf(0);
        List<Page> pages = directory.pages().subList(firstPage, pageOf(slice.rowCount() - 1) + 1);
        loaded = new boolean[pages.size()];
        missing = pages.size();
        nulls = new NullMask(slice.rowCount(), buffers);
        long codedPages = pages.stream()
                .filter(page -> PageValues.isCoded(page.encoding()))
                .count();
        Page dictionaryPage = directory.dictionary();
        if (codedPages > 0 && dictionaryPage != null && dictionaryPage.count() > 0) {
            dictionary = readDictionary(dictionaryPage);
        }
        values = dictionary != null && codedPages == pages.size() && staysCoded(dictionaryPage)
                ? new CodeBuffer(dictionary, slice.rowCount(), buffers)
                : newBuffer(slice.rowCount());
        column = snapshot();
    }

    Column range(int start, int count) {
        if (missing > 0 && count > 0) {
            int last = pageOf(start + count - 1);
            for (int page = pageOf(start); page <= last; page++) {
                load(page);
            }
        }
        return column;
    }

    Column rows(int[] rows, int count) {
        int from = 0;
        int to = 0;
        for (int i = 0; i < count && missing > 0; i++) {
            if (rows[i] < from || rows[i] >= to) {
                int index = pageOf(rows[i]);
                load(index);
                from = directory.pages().get(index).firstRow() - slice.firstRow();
                to = directory.pages().get(index).endRow() - slice.firstRow();
            }
        }
        return column;
    }

    /// Coded text brings its whole dictionary to the heap, and kernels work through all of it.
    private boolean staysCoded(@Nullable Page entries) {
        return chunks.stored().type().layout() != Layout.BYTES
                || (entries != null && entries.count() <= slice.rowCount() && entries.size() <= MAX_DICTIONARY_BYTES);
    }

    private int pageOf(int row) {
        return directory.find(slice.firstRow() + row);
    }

    private void load(int index) {
        if (!loaded[index - firstPage]) {
            decode(directory.pages().get(index));
            loaded[index - firstPage] = true;
            missing--;
            column = snapshot();
        }
    }

    private Column snapshot() {
        return new Column(values.values(), nulls.address(), slice.rowCount());
    }

    private void decode(Page page) {
        int first = Math.max(page.firstRow(), slice.firstRow());
        int rows = Math.min(page.endRow(), slice.firstRow() + slice.rowCount()) - first;
        int row = first - slice.firstRow();
        int blocks = (page.endRow() - 1) / RowBlock.MAX_ROWS - page.firstRow() / RowBlock.MAX_ROWS + 1;
        try (Buffers temporary = new Buffers(buffers.account())) {
            Cursor body = body(page, blocks, temporary);
            NullMask.Counts counts = nulls.read(page, chunks.optional(), body, first - page.firstRow(), row, rows);
            PageValues encoded = new PageValues(page.encoding(), body, counts.skipped(), counts.present(), temporary);
            if (encoded.count() > 0) {
                require(!encoded.isCoded() || dictionary != null, "its dictionary is missing");
                values.decode(encoded, encoded.isCoded() ? dictionary : null, row);
            }
            if (encoded.count() < rows) {
                values.spread(nulls, row, rows, encoded.count());
            }
        }
    }

    private DecodedDictionary readDictionary(Page page) {
        StoredType stored = chunks.stored();
        long leastBytes = (long) page.count() * (stored.width() == 0 ? Integer.BYTES : stored.width());
        require(leastBytes <= page.size(), "its dictionary is shorter than its entries need");
        try (Buffers temporary = new Buffers(buffers.account())) {
            Cursor body = body(page, Math.ceilDiv(file.groupRows(slice), RowBlock.MAX_ROWS), temporary);
            ValueBuffer entries = newBuffer(page.count());
            entries.decode(new PageValues(Encoding.PLAIN, body, 0, page.count(), temporary), null, 0);
            return new DecodedDictionary(entries, page.count());
        }
    }

    private ValueBuffer newBuffer(int rowCount) {
        return chunks.stored().type().layout() == Layout.BYTES
                ? new TextBuffer(chunks.stored(), rowCount, buffers)
                : new NumberBuffer(chunks.stored(), rowCount, buffers);
    }

    /// The decompressed bytes of a page that `blocks` blocks need.
    private Cursor body(Page page, int blocks, Buffers holder) {
        Function<MemoryAccount, Block> loader =
                account -> PageLoader.load(input, chunks.codec(slice.group()), page, account);
        if (blocks > 1) {
            return new Cursor(file.sharedPages().pin(file.identity(), page, blocks, loader, holder), page.size());
        }
        Block block = loader.apply(holder.account());
        holder.onClose(block::close);
        return new Cursor(block.address(), page.size());
    }
}
