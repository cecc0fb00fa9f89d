package dev.skein.core.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/// Reads and writes [Block]s by address, little-endian. One constant segment spans the address space, so C2 reduces an
/// access to a plain load or store. Nothing here checks a block's bounds or lifetime: an offset that comes from a file
/// must be checked before it is used.
public final class Memory {
    private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
    private static final VarHandle ALIGNED_INT = JAVA_INT.varHandle();

    private Memory() {}

    public static byte getByte(long address) {
        return ALL.get(JAVA_BYTE, address);
    }

    public static short getShort(long address) {
        return ALL.get(JAVA_SHORT_UNALIGNED, address);
    }

    public static int getInt(long address) {
        return ALL.get(JAVA_INT_UNALIGNED, address);
    }

    public static long getLong(long address) {
        return ALL.get(JAVA_LONG_UNALIGNED, address);
    }

    public static double getDouble(long address) {
        return ALL.get(JAVA_DOUBLE_UNALIGNED, address);
    }

    public static void putByte(long address, byte value) {
        ALL.set(JAVA_BYTE, address, value);
    }

    public static void putShort(long address, short value) {
        ALL.set(JAVA_SHORT_UNALIGNED, address, value);
    }

    public static void putInt(long address, int value) {
        ALL.set(JAVA_INT_UNALIGNED, address, value);
    }

    public static void putLong(long address, long value) {
        ALL.set(JAVA_LONG_UNALIGNED, address, value);
    }

    public static void putDouble(long address, double value) {
        ALL.set(JAVA_DOUBLE_UNALIGNED, address, value);
    }

    /// Atomically sets bits of an int at a multiple of 4.
    public static void setBits(long address, int bits) {
        int _ = (int) ALIGNED_INT.getAndBitwiseOr(ALL, address, bits);
    }

    public static void read(long address, byte[] target, int offset, int count) {
        MemorySegment.copy(ALL, JAVA_BYTE, address, target, offset, count);
    }

    public static void read(long address, int[] target, int offset, int count) {
        MemorySegment.copy(ALL, JAVA_INT_UNALIGNED, address, target, offset, count);
    }

    public static void read(long address, long[] target, int offset, int count) {
        MemorySegment.copy(ALL, JAVA_LONG_UNALIGNED, address, target, offset, count);
    }

    public static void read(long address, double[] target, int offset, int count) {
        MemorySegment.copy(ALL, JAVA_DOUBLE_UNALIGNED, address, target, offset, count);
    }

    public static void write(long address, byte[] source, int offset, int count) {
        MemorySegment.copy(source, offset, ALL, JAVA_BYTE, address, count);
    }

    public static void write(long address, int[] source, int offset, int count) {
        MemorySegment.copy(source, offset, ALL, JAVA_INT_UNALIGNED, address, count);
    }

    public static void write(long address, long[] source, int offset, int count) {
        MemorySegment.copy(source, offset, ALL, JAVA_LONG_UNALIGNED, address, count);
    }

    public static void write(long address, double[] source, int offset, int count) {
        MemorySegment.copy(source, offset, ALL, JAVA_DOUBLE_UNALIGNED, address, count);
    }

    public static void copy(long from, long to, long bytes) {
        MemorySegment.copy(ALL, from, ALL, to, bytes);
    }

    public static void clear(long address, long bytes) {
        segment(address, bytes).fill((byte) 0);
    }

    /// A bounds-checked view, for libraries and channels.
    public static MemorySegment segment(long address, long bytes) {
        return ALL.asSlice(address, bytes);
    }
}
