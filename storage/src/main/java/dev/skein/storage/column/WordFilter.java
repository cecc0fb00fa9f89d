package dev.skein.storage.column;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Finds the rows of a run whose lane lies in `low..high`, eight at a time and without a branch. Adding `reach` to a
/// word sets the spare bit of the lanes that are at least `low`, and adding `pass` that of the lanes above `high`.
/// Eight rows' outcomes make a byte, from which a table gives the rows that matched.
final class WordFilter {
    /// Matches are noted as 16-bit positions in the run.
    static final int MAX_ROWS = 1 << 15;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int GROUP = 8;
    private static final long BYTE_ONES = 0x0101_0101_0101_0101L;
    private static final long SHORT_ONES = 0x0001_0001_0001_0001L;
    private static final long INT_ONES = 0x0000_0001_0000_0001L;
    /// Multipliers that move the top bits of a word's lanes side by side to the word's top.
    private static final long COLLECT_BYTES = 0x0002_0408_1020_4081L;
    private static final long COLLECT_SHORTS = 0x0000_2000_4000_8001L;
    /// For each byte, the positions of its set bits, as 8 shorts in 2 words.
    private static final long[] POSITIONS = new long[256 * 2];

    static {
        for (int bits = 0; bits < 256; bits++) {
            for (int rest = bits, i = 0; rest != 0; rest &= rest - 1, i++) {
                POSITIONS[2 * bits + i / 4] |= (long) Integer.numberOfTrailingZeros(rest) << (i % 4 * Short.SIZE);
            }
        }
    }

    private WordFilter() {}

    /// `address` is that of the lane of row `start`, and `notes` has two bytes for each row.
    static int select(
            long address, int width, long low, long high, int start, int count, int[] selected, byte[] notes) {
        long top = 1L << (Byte.SIZE * width - 1);
        long reach = top - low;
        long pass = top - 1 - high;
        int groups = count / GROUP;
        int found = switch (width) {
            case 1 -> note1(address, reach * BYTE_ONES, pass * BYTE_ONES, groups, notes);
            case 2 -> note2(address, reach * SHORT_ONES, pass * SHORT_ONES, groups, notes);
            default -> note4(address, reach * INT_ONES, pass * INT_ONES, groups, notes);
        };
        widen(notes, found, start, selected);
        for (int i = groups * GROUP; i < count; i++) {
            long lane = Lanes.get(address + (long) width * i, width);
            if (lane >= low && lane <= high) {
                selected[found++] = start + i;
            }
        }
        return found;
    }

    /// The same for dictionary codes, given a 1 or a 0 for each entry.
    static int select(int[] codes, byte[] matches, int start, int count, int[] selected, byte[] notes) {
        int groups = count / GROUP;
        int found = noteCodes(codes, matches, groups, notes);
        widen(notes, found, start, selected);
        for (int i = groups * GROUP; i < count; i++) {
            selected[found] = start + i;
            found += matches[codes[i]];
        }
        return found;
    }

    private static int noteCodes(int[] codes, byte[] matches, int groups, byte[] notes) {
        int used = 0;
        for (int row = 0; row < groups * GROUP; row += GROUP) {
            int inside = 0;
            for (int i = GROUP - 1; i >= 0; i--) {
                inside = 2 * inside + matches[codes[row + i]];
            }
            used = note(inside & 0xFF, row * SHORT_ONES, notes, used);
        }
        return used / Short.BYTES;
    }

    private static int note1(long address, long reach, long pass, int groups, byte[] notes) {
        int used = 0;
        long rows = 0;
        for (int group = 0; group < groups; group++) {
            long inside = inside(Lanes.at(address, 8, group), reach, pass) & (BYTE_ONES << 7);
            used = note((int) ((inside * COLLECT_BYTES) >>> 56), rows, notes, used);
            rows += GROUP * SHORT_ONES;
        }
        return used / Short.BYTES;
    }

    private static int note2(long address, long reach, long pass, int groups, byte[] notes) {
        int used = 0;
        long rows = 0;
        for (int group = 0; group < groups; group++) {
            long lanes = Lanes.at(address, 16, group);
            long first = inside(lanes, reach, pass) & (SHORT_ONES << 15);
            long second = inside(lanes + 8, reach, pass) & (SHORT_ONES << 15);
            used = note((int) (((first >>> 4 | second) * COLLECT_SHORTS) >>> 56), rows, notes, used);
            rows += GROUP * SHORT_ONES;
        }
        return used / Short.BYTES;
    }

    private static int note4(long address, long reach, long pass, int groups, byte[] notes) {
        int used = 0;
        long rows = 0;
        for (int group = 0; group < groups; group++) {
            long lanes = Lanes.at(address, 32, group);
            long inside = inside(lanes, reach, pass) & (INT_ONES << 31);
            inside = inside >>> 2 | (inside(lanes + 8, reach, pass) & (INT_ONES << 31));
            inside = inside >>> 2 | (inside(lanes + 16, reach, pass) & (INT_ONES << 31));
            inside = inside >>> 2 | (inside(lanes + 24, reach, pass) & (INT_ONES << 31));
            used = note((int) (inside >>> 25 | inside >>> 56) & 0xFF, rows, notes, used);
            rows += GROUP * SHORT_ONES;
        }
        return used / Short.BYTES;
    }

    private static long inside(long address, long reach, long pass) {
        long lanes = Memory.getLong(address);
        return (lanes + reach) ^ (lanes + pass);
    }

    /// Writes eight positions, and keeps one for each bit that is set.
    private static int note(int matches, long firstRows, byte[] notes, int used) {
        WORDS.set(notes, used, POSITIONS[2 * matches] + firstRows);
        WORDS.set(notes, used + 8, POSITIONS[2 * matches + 1] + firstRows);
        return used + Short.BYTES * Integer.bitCount(matches);
    }

    private static void widen(byte[] notes, int count, int start, int[] selected) {
        for (int i = 0; i < count; i++) {
            selected[i] = start + (short) SHORTS.get(notes, Short.BYTES * i);
        }
    }
}
