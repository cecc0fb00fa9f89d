package dev.skein.core.memory;

import java.util.Arrays;

/// An off-heap array of longs, each stored as its distance from `base` in 0, 1, 2, 4 or 8 bytes. It does not own its
/// memory. A value outside the range that it was made for is stored as an arbitrary one.
public record PackedLongs(long address, int width, long base) {
    public static PackedLongs at(long address, long min, long max) {
        int width = widthOf(min, max);
        return new PackedLongs(address, width, width == 8 ? 0 : min);
    }

    public static int widthOf(long min, long max) {
        int bits = 64 - Long.numberOfLeadingZeros(max - min);
        return bits == 0 ? 0 : bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
    }

    public long addressOf(int index) {
        return address + (long) index * width;
    }

    public long get(int index) {
        long at = addressOf(index);
        return switch (width) {
            case 0 -> base;
            case 1 -> base + (Memory.getByte(at) & 0xFFL);
            case 2 -> base + (Memory.getShort(at) & 0xFFFFL);
            case 4 -> base + (Memory.getInt(at) & 0xFFFF_FFFFL);
            default -> Memory.getLong(at);
        };
    }

    public void read(int start, int count, long[] target) {
        long from = addressOf(start);
        switch (width) {
            case 0 -> Arrays.fill(target, 0, count, base);
            case 1 -> read1(from, base, count, target);
            case 2 -> read2(from, base, count, target);
            case 4 -> read4(from, base, count, target);
            default -> Memory.read(from, target, 0, count);
        }
    }

    public void gather(int[] indexes, int count, long[] target) {
        switch (width) {
            case 0 -> Arrays.fill(target, 0, count, base);
            case 1 -> gather1(address, base, indexes, count, target);
            case 2 -> gather2(address, base, indexes, count, target);
            case 4 -> gather4(address, base, indexes, count, target);
            default -> gather8(address, indexes, count, target);
        }
    }

    public void write(int start, int count, long[] source) {
        long to = addressOf(start);
        switch (width) {
            case 0 -> {}
            case 1 -> write1(to, base, count, source);
            case 2 -> write2(to, base, count, source);
            case 4 -> write4(to, base, count, source);
            default -> Memory.write(to, source, 0, count);
        }
    }

    public void scatter(int[] indexes, int count, long[] source) {
        switch (width) {
            case 0 -> {}
            case 1 -> scatter1(address, base, indexes, count, source);
            case 2 -> scatter2(address, base, indexes, count, source);
            case 4 -> scatter4(address, base, indexes, count, source);
            default -> scatter8(address, indexes, count, source);
        }
    }

    // One method for each loop: C2 then compiles each by its own profile, within its inlining limits.

    private static void read1(long from, long base, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + (Memory.getByte(from + i) & 0xFFL);
        }
    }

    private static void read2(long from, long base, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + (Memory.getShort(from + 2L * i) & 0xFFFFL);
        }
    }

    private static void read4(long from, long base, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + (Memory.getInt(from + 4L * i) & 0xFFFF_FFFFL);
        }
    }

    private static void gather1(long from, long base, int[] indexes, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + (Memory.getByte(from + indexes[i]) & 0xFFL);
        }
    }

    private static void gather2(long from, long base, int[] indexes, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + (Memory.getShort(from + 2L * indexes[i]) & 0xFFFFL);
        }
    }

    private static void gather4(long from, long base, int[] indexes, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = base + (Memory.getInt(from + 4L * indexes[i]) & 0xFFFF_FFFFL);
        }
    }

    private static void gather8(long from, int[] indexes, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = Memory.getLong(from + 8L * indexes[i]);
        }
    }

    private static void write1(long to, long base, int count, long[] source) {
        for (int i = 0; i < count; i++) {
            Memory.putByte(to + i, (byte) (source[i] - base));
        }
    }

    private static void write2(long to, long base, int count, long[] source) {
        for (int i = 0; i < count; i++) {
            Memory.putShort(to + 2L * i, (short) (source[i] - base));
        }
    }

    private static void write4(long to, long base, int count, long[] source) {
        for (int i = 0; i < count; i++) {
            Memory.putInt(to + 4L * i, (int) (source[i] - base));
        }
    }

    private static void scatter1(long to, long base, int[] indexes, int count, long[] source) {
        for (int i = 0; i < count; i++) {
            Memory.putByte(to + indexes[i], (byte) (source[i] - base));
        }
    }

    private static void scatter2(long to, long base, int[] indexes, int count, long[] source) {
        for (int i = 0; i < count; i++) {
            Memory.putShort(to + 2L * indexes[i], (short) (source[i] - base));
        }
    }

    private static void scatter4(long to, long base, int[] indexes, int count, long[] source) {
        for (int i = 0; i < count; i++) {
            Memory.putInt(to + 4L * indexes[i], (int) (source[i] - base));
        }
    }

    private static void scatter8(long to, int[] indexes, int count, long[] source) {
        for (int i = 0; i < count; i++) {
            Memory.putLong(to + 8L * indexes[i], source[i]);
        }
    }
}
