package dev.skein.storage.parquet;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;
import dev.skein.core.type.Layout;
import dev.skein.storage.column.Integers;
import dev.skein.storage.column.Reals;
import dev.skein.storage.column.Values;
import dev.skein.storage.column.Wides;
import dev.skein.storage.parquet.encoding.Buffers;
import dev.skein.storage.parquet.encoding.ByteArrayDecoder;
import dev.skein.storage.parquet.encoding.FixedWidthDecoder;
import dev.skein.storage.parquet.encoding.PageValues;
import dev.skein.storage.parquet.footer.Conversion;
import dev.skein.storage.parquet.footer.StoredType;
import org.jspecify.annotations.Nullable;

/// Numbers in lanes of one width. A page that holds all the rows, in the engine's own form, is used where it lies.
final class NumberBuffer implements ValueBuffer {
    private static final long UNALLOCATED = 0;

    private final StoredType stored;
    private final int width;
    private final int rowCount;
    private final Buffers buffers;
    private final ObservedRange range;
    private long lanes = UNALLOCATED;

    NumberBuffer(StoredType stored, int rowCount, Buffers buffers) {
        this.stored = stored;
        this.width = stored.laneWidth();
        this.rowCount = rowCount;
        this.buffers = buffers;
        this.range = new ObservedRange(stored.type());
    }

    @Override
    public void decode(PageValues page, @Nullable DecodedDictionary dictionary, int row) {
        int count = page.count();
        if (dictionary != null) {
            lookUp(((NumberBuffer) dictionary.entries()).lanes, dictionary.readCodes(page), count, laneOf(row));
        } else if (stored.width() == 0) {
            convertByteArrays(page, laneOf(row));
        } else {
            long source = FixedWidthDecoder.decode(page, stored.physical(), stored.width());
            if (stored.conversion() != Conversion.NONE) {
                convertAll(source, count, laneOf(row));
            } else if (count == rowCount) {
                lanes = source;
                buffers.adopt(page.buffers());
            } else {
                Memory.copy(source, laneOf(row), (long) count * width);
            }
        }
        if (stored.type().layout() != Layout.DOUBLE) {
            range.include(laneOf(row), width, count);
        }
    }

    @Override
    public void spread(NullMask nulls, int row, int rows, int present) {
        nulls.spread(laneOf(0), width, row, rows, present);
    }

    @Override
    public Values values() {
        if (stored.type().layout() == Layout.DOUBLE) {
            return new Reals(lanes, width);
        }
        return range.isWide() ? new Wides(lanes) : new Integers(lanes, width, 0, range.min(), range.max());
    }

    private long laneOf(int row) {
        if (lanes == UNALLOCATED) {
            lanes = buffers.allocate((long) rowCount * width);
        }
        return lanes + (long) row * width;
    }

    private void lookUp(long entries, long codes, int count, long target) {
        int word = Math.min(width, Long.BYTES);
        for (int offset = 0; offset < width; offset += word) {
            for (int i = 0; i < count; i++) {
                long entry = entries + (long) Memory.getInt(codes + 4L * i) * width;
                Lanes.put(target + (long) i * width + offset, word, Lanes.get(entry + offset, word));
            }
        }
    }

    private void convertAll(long source, int count, long target) {
        int length = stored.width();
        for (int i = 0; i < count; i++) {
            convert(source + (long) i * length, length, target + (long) i * width);
        }
    }

    private void convertByteArrays(PageValues page, long target) {
        long starts = page.buffers().allocate(4L * page.count());
        long ends = page.buffers().allocate(4L * page.count());
        long data = ByteArrayDecoder.decode(page, 0, starts, ends).position();
        for (int i = 0; i < page.count(); i++) {
            int start = Memory.getInt(starts + 4L * i);
            convert(data + start, Memory.getInt(ends + 4L * i) - start, target + (long) i * width);
        }
    }

    private void convert(long source, int length, long target) {
        long low = stored.conversion().low(source, length);
        long high = stored.conversion().high(source, length, low);
        Lanes.put(target, width, low);
        if (width == Wides.WIDTH) {
            Memory.putLong(target + Long.BYTES, high);
        } else {
            require(high == low >> 63, "a decimal has more digits than its type");
        }
    }
}
