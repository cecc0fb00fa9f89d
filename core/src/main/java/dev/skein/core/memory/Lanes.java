package dev.skein.core.memory;

/// Loops over arrays of integers ("lanes") that are 1, 2, 4 or 8 bytes wide. Each width has a method of its own, so
/// that C2 compiles a tight loop for it whatever the other widths' profiles are.
///
/// Narrowed lanes never have their top bit set. That spare bit lets one addition compare a word of lanes.
public final class Lanes {
    private Lanes() {}

    /// The width that holds every number from 0 to `span`, which is unsigned.
    public static int widthFor(long span) {
        if (span >>> 7 == 0) {
            return 1;
        }
        if (span >>> 15 == 0) {
            return 2;
        }
        return span >>> 31 == 0 ? 4 : 8;
    }

    /// One lane, for loops that are not worth a method a width.
    public static long get(long address, int width) {
        return switch (width) {
            case 1 -> Memory.getByte(address);
            case 2 -> Memory.getShort(address);
            case 4 -> Memory.getInt(address);
            default -> Memory.getLong(address);
        };
    }

    public static void put(long address, int width, long value) {
        switch (width) {
            case 1 -> Memory.putByte(address, (byte) value);
            case 2 -> Memory.putShort(address, (short) value);
            case 4 -> Memory.putInt(address, (int) value);
            default -> Memory.putLong(address, value);
        }
    }

    /// The same address, in a form from which C2 can tell that adding an unsigned 32-bit offset stays within
    /// [Memory]'s one segment. That removes the segment's bounds check from a loop. No platform's addresses are
    /// wider.
    public static long bounded(long address) {
        return address & ((1L << 60) - 1);
    }

    /// The address of a lane, without a bounds check when `width` is a constant.
    public static long at(long address, int width, int index) {
        return bounded(address) + width * Integer.toUnsignedLong(index);
    }

    public static long align(long size) {
        return (size + 63) & -64L;
    }

    public static void read1(long address, long base, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + Memory.getByte(address + i);
        }
    }

    public static void read2(long address, long base, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + Memory.getShort(address + 2L * i);
        }
    }

    public static void read4(long address, long base, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + Memory.getInt(address + 4L * i);
        }
    }

    /// Every other word: the low or the high halves of 128-bit values.
    public static void read16(long address, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = Memory.getLong(address + 16L * i);
        }
    }

    public static void gather1(long address, long base, int[] rows, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + Memory.getByte(at(address, 1, rows[i]));
        }
    }

    public static void gather2(long address, long base, int[] rows, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + Memory.getShort(at(address, 2, rows[i]));
        }
    }

    public static void gather4(long address, long base, int[] rows, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + Memory.getInt(at(address, 4, rows[i]));
        }
    }

    public static void gather8(long address, int[] rows, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = Memory.getLong(at(address, 8, rows[i]));
        }
    }

    public static void gather16(long address, int[] rows, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = Memory.getLong(at(address, 16, rows[i]));
        }
    }

    public static void read1(long address, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = Memory.getByte(address + i);
        }
    }

    public static void read2(long address, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = Memory.getShort(address + 2L * i);
        }
    }

    public static void gather1(long address, int[] rows, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = Memory.getByte(at(address, 1, rows[i]));
        }
    }

    public static void gather2(long address, int[] rows, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = Memory.getShort(at(address, 2, rows[i]));
        }
    }

    public static void gather4(long address, int[] rows, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = Memory.getInt(at(address, 4, rows[i]));
        }
    }

    /// The mask keeps the spare bit clear at NULL rows, whose values are arbitrary.
    public static void write1(long[] source, long base, int count, long address) {
        for (int i = 0; i < count; i++) {
            Memory.putByte(address + i, (byte) ((source[i] - base) & Byte.MAX_VALUE));
        }
    }

    public static void write2(long[] source, long base, int count, long address) {
        for (int i = 0; i < count; i++) {
            Memory.putShort(address + 2L * i, (short) ((source[i] - base) & Short.MAX_VALUE));
        }
    }

    public static void write4(long[] source, long base, int count, long address) {
        for (int i = 0; i < count; i++) {
            Memory.putInt(address + 4L * i, (int) (source[i] - base) & Integer.MAX_VALUE);
        }
    }

    static void scatter1(long[] source, long base, int[] rows, int count, long address) {
        for (int i = 0; i < count; i++) {
            Memory.putByte(at(address, 1, rows[i]), (byte) ((source[i] - base) & Byte.MAX_VALUE));
        }
    }

    static void scatter2(long[] source, long base, int[] rows, int count, long address) {
        for (int i = 0; i < count; i++) {
            Memory.putShort(at(address, 2, rows[i]), (short) ((source[i] - base) & Short.MAX_VALUE));
        }
    }

    static void scatter4(long[] source, long base, int[] rows, int count, long address) {
        for (int i = 0; i < count; i++) {
            Memory.putInt(at(address, 4, rows[i]), (int) (source[i] - base) & Integer.MAX_VALUE);
        }
    }

    static void scatter8(long[] source, int[] rows, int count, long address) {
        for (int i = 0; i < count; i++) {
            Memory.putLong(at(address, 8, rows[i]), source[i]);
        }
    }
}
