package dev.skein.storage.column;

import dev.skein.core.memory.Memory;

/// Finds the rows whose lane lies in `low..low + span`, without a branch that depends on a value. The loops that take
/// `start` get the address of that row; the others get the address of row 0.
final class RangeFilters {
    private static final long BYTE_ONES = 0x0101_0101_0101_0101L;
    private static final long SHORT_ONES = 0x0001_0001_0001_0001L;
    /// Multipliers that move the top bits of a word's lanes side by side to the word's top.
    private static final long COLLECT_BYTES = 0x0002_0408_1020_4081L;
    private static final long COLLECT_SHORTS = 0x0000_2000_4000_8001L;

    private RangeFilters() {}

    static int selectAll(int start, int count, int[] selected) {
        for (int i = 0; i < count; i++) {
            selected[i] = start + i;
        }
        return count;
    }

    /// Tests a word of lanes at once: adding `reach` sets the spare bit of the lanes that are at least `low`, and adding
    /// `pass` that of the lanes beyond the range.
    static int select1(long address, int low, int span, int start, int count, int[] selected) {
        long reach = (0x80 - low) * BYTE_ONES;
        long pass = (0x7F - low - span) * BYTE_ONES;
        int found = 0;
        int done = 0;
        for (; done + Long.SIZE <= count; done += Long.SIZE) {
            long matches = 0;
            for (int word = 0; word < 8; word++) {
                long lanes = Memory.getLong(address + done + 8L * word);
                long inside = (lanes + reach) & ~(lanes + pass) & (BYTE_ONES << 7);
                matches = (matches >>> 8) | ((inside * COLLECT_BYTES) & (-1L << 56));
            }
            found = append(matches, start + done, selected, found);
        }
        return selectRest(address, 1, low, span, start, done, count, selected, found);
    }

    static int select2(long address, int low, int span, int start, int count, int[] selected) {
        long reach = (0x8000 - low) * SHORT_ONES;
        long pass = (0x7FFF - low - span) * SHORT_ONES;
        int found = 0;
        int done = 0;
        for (; done + Long.SIZE <= count; done += Long.SIZE) {
            long matches = 0;
            for (int word = 0; word < 16; word++) {
                long lanes = Memory.getLong(address + 2L * done + 8L * word);
                long inside = (lanes + reach) & ~(lanes + pass) & (SHORT_ONES << 15);
                matches = (matches >>> 4) | ((inside * COLLECT_SHORTS) & (-1L << 60));
            }
            found = append(matches, start + done, selected, found);
        }
        return selectRest(address, 2, low, span, start, done, count, selected, found);
    }

    static int select4(long address, int low, long span, int start, int count, int[] selected) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            selected[found] = start + i;
            found += within(Memory.getInt(address + 4L * i) - low, span);
        }
        return found;
    }

    static int select(long[] values, long low, long span, int start, int count, int[] selected) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            selected[found] = start + i;
            found += withinLong(values[i] - low, span);
        }
        return found;
    }

    static int refine1(long address, int low, long span, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += within(Memory.getByte(address + row) - low, span);
        }
        return kept;
    }

    static int refine2(long address, int low, long span, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += within(Memory.getShort(address + 2L * row) - low, span);
        }
        return kept;
    }

    static int refine4(long address, int low, long span, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += within(Memory.getInt(address + 4L * row) - low, span);
        }
        return kept;
    }

    /// `values[i]` belongs to `rows[i]`.
    static int refine(long[] values, long low, long span, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            kept += withinLong(values[i] - low, span);
        }
        return kept;
    }

    private static int selectRest(
            long address, int width, int low, int span, int start, int done, int count, int[] selected, int found) {
        int total = found;
        for (int i = done; i < count; i++) {
            selected[total] = start + i;
            total += within((int) Lanes.get(address + (long) width * i, width) - low, span);
        }
        return total;
    }

    /// Adds a row for each bit that is set.
    private static int append(long matches, int firstRow, int[] selected, int found) {
        int end = found + Long.bitCount(matches);
        long rest = matches;
        for (int i = found; i < end; i++) {
            selected[i] = firstRow + Long.numberOfTrailingZeros(rest);
            rest &= rest - 1;
        }
        return end;
    }

    /// 1 if `offset`, taken as unsigned, is at most `span`, and 0 otherwise.
    private static int within(int offset, long span) {
        return (int) ((Integer.toUnsignedLong(offset) + ~span) >>> 63);
    }

    /// The same for 64 bits: the absence of a borrow in `span - offset`.
    private static int withinLong(long offset, long span) {
        return (int) (((span & ~offset) | ((span | ~offset) & ~(span - offset))) >>> 63);
    }
}
