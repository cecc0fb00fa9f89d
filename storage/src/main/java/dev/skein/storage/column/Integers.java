package dev.skein.storage.column;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.PackedLongs;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.VectorBuffer;

/// Integers from `min` to `max`, each `base` plus a signed lane of `width` bytes. Lanes of 8 bytes have no base, nor
/// have those of 16, which are 128-bit values that all fit in their low word.
public record Integers(long address, int width, long base, long min, long max) implements Values {
    @Override
    public LongVector read(int start, int count, VectorBuffer into, Scratch scratch) {
        LongVector vector = vector(count, into);
        if (width > Long.BYTES) {
            Lanes.read16(address + (long) width * start, count, vector.values());
        } else {
            new PackedLongs(address, width, base).read(start, count, vector.values());
        }
        return vector;
    }

    @Override
    public LongVector gather(int[] rows, int count, VectorBuffer into, Scratch scratch) {
        LongVector vector = vector(count, into);
        if (width > Long.BYTES) {
            Lanes.gather16(address, rows, count, vector.values());
        } else {
            new PackedLongs(address, width, base).gather(rows, count, vector.values());
        }
        return vector;
    }

    @Override
    public int selectRange(long from, long to, int start, int count, int[] selected, Scratch scratch) {
        long low = Math.max(from, min);
        long high = Math.min(to, max);
        if (low > high) {
            return 0;
        }
        if (low == min && high == max) {
            return RangeFilters.selectAll(start, count, selected);
        }
        // A file's own 32-bit integers have a spare bit only if none is negative.
        if (width > Integer.BYTES || min < base || count > WordFilter.MAX_ROWS) {
            return Values.super.selectRange(low, high, start, count, selected, scratch);
        }
        long first = address + (long) width * start;
        return WordFilter.select(first, width, low - base, high - base, start, count, selected, scratch.notes(count));
    }

    @Override
    public int refineRange(long from, long to, int[] rows, int count, Scratch scratch) {
        long low = Math.max(from, min);
        long high = Math.min(to, max);
        if (low > high) {
            return 0;
        }
        if (low == min && high == max) {
            return count;
        }
        int lane = (int) (low - base);
        return switch (width) {
            case 1 -> RangeFilters.refine1(address, lane, high - low, rows, count);
            case 2 -> RangeFilters.refine2(address, lane, high - low, rows, count);
            case 4 -> RangeFilters.refine4(address, lane, high - low, rows, count);
            default -> Values.super.refineRange(low, high, rows, count, scratch);
        };
    }

    @Override
    public long compactSize(int rowCount) {
        return (long) Lanes.widthFor(max - min) * rowCount;
    }

    @Override
    public Values compact(int rowCount, long target, Scratch scratch) {
        return pack(this, rowCount, target, scratch);
    }

    /// Narrows `source`, whose values lie within this one's bounds.
    Integers pack(Values source, int rowCount, long target, Scratch scratch) {
        int narrow = Lanes.widthFor(max - min);
        long offset = narrow == Long.BYTES ? 0 : min;
        for (int start = 0; start < rowCount; start += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, rowCount - start);
            long[] values = ((LongVector) source.read(start, count, scratch.buffer(), scratch)).values();
            new PackedLongs(target, narrow, offset).write(start, count, values);
        }
        return new Integers(target, narrow, offset, min, max);
    }

    private LongVector vector(int count, VectorBuffer into) {
        LongVector vector = into.longs(count);
        vector.setBounds(min, max);
        return vector;
    }
}
