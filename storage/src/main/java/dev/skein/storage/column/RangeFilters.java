package dev.skein.storage.column;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;

/// Finds the rows whose value lies in `low..low + span`, a row at a time, without a branch that depends on a value.
final class RangeFilters {
    private RangeFilters() {}

    static int selectAll(int start, int count, int[] selected) {
        for (int i = 0; i < count; i++) {
            selected[i] = start + i;
        }
        return count;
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
            kept += within(Memory.getByte(Lanes.at(address, 1, row)) - low, span);
        }
        return kept;
    }

    static int refine2(long address, int low, long span, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += within(Memory.getShort(Lanes.at(address, 2, row)) - low, span);
        }
        return kept;
    }

    static int refine4(long address, int low, long span, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += within(Memory.getInt(Lanes.at(address, 4, row)) - low, span);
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

    /// `codes[i]` belongs to `rows[i]`, and `matches` is as [#mark] leaves it.
    static int refine(int[] codes, byte[] matches, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            kept += matches[codes[i]];
        }
        return kept;
    }

    /// Writes a 1 or a 0 for each value.
    static void mark(long[] values, long low, long span, int count, byte[] matches, int offset) {
        for (int i = 0; i < count; i++) {
            matches[offset + i] = (byte) withinLong(values[i] - low, span);
        }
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
