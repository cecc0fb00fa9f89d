package dev.skein.storage.parquet;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.memory.Block;
import dev.skein.core.memory.Memory;
import dev.skein.core.type.Type;
import dev.skein.storage.column.Texts;
import dev.skein.storage.column.Values;
import dev.skein.storage.parquet.encoding.Buffers;
import dev.skein.storage.parquet.encoding.ByteArrayDecoder;
import dev.skein.storage.parquet.encoding.Cursor;
import dev.skein.storage.parquet.encoding.PageValues;
import dev.skein.storage.parquet.encoding.Utf8;
import dev.skein.storage.parquet.footer.StoredType;
import org.jspecify.annotations.Nullable;

/// Byte strings as ranges of one array. The first page's bytes are used where they lie; if there are more pages, all
/// are copied into an array that grows.
final class TextBuffer implements ValueBuffer {
    private static final int NOT_COPIED = -1;

    private final StoredType stored;
    private final Buffers buffers;
    private final Buffers dataOwner;
    private final long starts;
    private final long ends;
    private long data;
    private long capacity;
    private int used;
    private int dictionaryOffset = NOT_COPIED;

    TextBuffer(StoredType stored, int rowCount, Buffers buffers) {
        this.stored = stored;
        this.buffers = buffers;
        dataOwner = new Buffers(buffers.account());
        buffers.onClose(dataOwner::close);
        starts = buffers.allocate(4L * rowCount);
        ends = buffers.allocate(4L * rowCount);
        // Empty values are copied as words too, so they need an address that can be read.
        data = starts;
    }

    @Override
    public void decode(PageValues page, @Nullable DecodedDictionary dictionary, int row) {
        long pageStarts = starts + 4L * row;
        long pageEnds = ends + 4L * row;
        if (dictionary != null) {
            lookUp((TextBuffer) dictionary.entries(), dictionary.readCodes(page), page.count(), row);
            return;
        }
        Cursor bytes = ByteArrayDecoder.decode(page, stored.width(), pageStarts, pageEnds);
        require(
                !stored.type().equals(Type.VARCHAR) || Utf8.isValid(bytes, pageStarts, pageEnds, page.count()),
                "it holds text that is not valid UTF-8");
        if (used == 0) {
            ByteArrayDecoder.requireAddressable(bytes.remaining());
            dataOwner.adopt(page.buffers());
            data = bytes.position();
            used = (int) bytes.remaining();
            capacity = used;
        } else {
            int offset = append(bytes.position(), bytes.remaining());
            shift(pageStarts, page.count(), offset);
            shift(pageEnds, page.count(), offset);
        }
    }

    /// A NULL row becomes an empty range beside the next row's, so that a run of rows spans no more bytes than it must.
    @Override
    public void spread(NullMask nulls, int row, int rows, int present) {
        nulls.spread(starts, Integer.BYTES, row, rows, present);
        nulls.spread(ends, Integer.BYTES, row, rows, present);
        int next = used;
        for (int i = row + rows - 1; i >= row; i--) {
            int end = Memory.getInt(ends + 4L * i);
            next = end == 0 ? next : Memory.getInt(starts + 4L * i);
            Memory.putInt(starts + 4L * i, next);
            Memory.putInt(ends + 4L * i, Math.max(end, next));
        }
    }

    @Override
    public Values values() {
        return new Texts(data, starts, ends);
    }

    private void lookUp(TextBuffer entries, long codes, int count, int row) {
        if (dictionaryOffset == NOT_COPIED) {
            dictionaryOffset = append(entries.data, entries.used);
        }
        for (int i = 0; i < count; i++) {
            long entry = 4L * Memory.getInt(codes + 4L * i);
            Memory.putInt(starts + 4L * (row + i), dictionaryOffset + Memory.getInt(entries.starts + entry));
            Memory.putInt(ends + 4L * (row + i), dictionaryOffset + Memory.getInt(entries.ends + entry));
        }
    }

    /// Returns the offset of the copy.
    private int append(long source, long length) {
        long needed = used + length;
        ByteArrayDecoder.requireAddressable(needed);
        if (needed > capacity) {
            Block larger = buffers.account().allocate(Math.min(2 * needed, Integer.MAX_VALUE));
            Memory.copy(data, larger.address(), used);
            dataOwner.close();
            dataOwner.onClose(larger::close);
            data = larger.address();
            capacity = larger.size();
        }
        int offset = used;
        Memory.copy(source, data + offset, length);
        used = (int) needed;
        return offset;
    }

    private static void shift(long offsets, int count, int distance) {
        for (int i = 0; i < count; i++) {
            Memory.putInt(offsets + 4L * i, Memory.getInt(offsets + 4L * i) + distance);
        }
    }
}
