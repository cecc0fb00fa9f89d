package dev.skein.core.memory;

import java.util.Arrays;

/// An off-heap array of longs, each stored as its distance from `base` in [Lanes] of `width` bytes, or in none if all
/// are equal. It does not own its memory. A value outside the range that it was made for is stored as an arbitrary one.
public record PackedLongs(long address, int width, long base) {
    public static PackedLongs at(long address, long min, long max) {
        int width = widthOf(min, max);
        return new PackedLongs(address, width, width == 8 ? 0 : min);
    }

    public static int widthOf(long min, long max) {
        return min == max ? 0 : Lanes.widthFor(max - min);
    }

    public long addressOf(int index) {
        return address + (long) index * width;
    }

    public long get(int index) {
        return width == 0 ? base : base + Lanes.get(addressOf(index), width);
    }

    public void read(int start, int count, long[] target) {
        long from = addressOf(start);
        switch (width) {
            case 0 -> Arrays.fill(target, 0, count, base);
            case 1 -> Lanes.read1(from, base, count, target);
            case 2 -> Lanes.read2(from, base, count, target);
            case 4 -> Lanes.read4(from, base, count, target);
            default -> Memory.read(from, target, 0, count);
        }
    }

    public void gather(int[] indexes, int count, long[] target) {
        switch (width) {
            case 0 -> Arrays.fill(target, 0, count, base);
            case 1 -> Lanes.gather1(address, base, indexes, count, target);
            case 2 -> Lanes.gather2(address, base, indexes, count, target);
            case 4 -> Lanes.gather4(address, base, indexes, count, target);
            default -> Lanes.gather8(address, indexes, count, target);
        }
    }

    public void write(int start, int count, long[] source) {
        long to = addressOf(start);
        switch (width) {
            case 0 -> {}
            case 1 -> Lanes.write1(source, base, count, to);
            case 2 -> Lanes.write2(source, base, count, to);
            case 4 -> Lanes.write4(source, base, count, to);
            default -> Memory.write(to, source, 0, count);
        }
    }

    public void scatter(int[] indexes, int count, long[] source) {
        switch (width) {
            case 0 -> {}
            case 1 -> Lanes.scatter1(source, base, indexes, count, address);
            case 2 -> Lanes.scatter2(source, base, indexes, count, address);
            case 4 -> Lanes.scatter4(source, base, indexes, count, address);
            default -> Lanes.scatter8(source, indexes, count, address);
        }
    }
}
