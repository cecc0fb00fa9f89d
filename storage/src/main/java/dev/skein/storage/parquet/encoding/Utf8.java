package dev.skein.storage.parquet.encoding;

import dev.skein.core.memory.Memory;

/// Checks text where it lies, since the JDK's decoder would need a buffer and a call for each value.
public final class Utf8 {
    private static final long TOP_BITS = 0x8080_8080_8080_8080L;

    private Utf8() {}

    /// Whether each of the `count` ranges of `bytes` is valid UTF-8.
    public static boolean isValid(Cursor bytes, long starts, long ends, int count) {
        long data = bytes.position();
        if (isAscii(data, (int) bytes.remaining())) {
            return true;
        }
        for (int i = 0; i < count; i++) {
            if (!isValid(data + Memory.getInt(starts + 4L * i), data + Memory.getInt(ends + 4L * i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isAscii(long address, int length) {
        long bits = 0;
        int words = length / Long.BYTES;
        for (int i = 0; i < words; i++) {
            bits |= Memory.getLong(address + 8L * i);
        }
        for (int i = words * Long.BYTES; i < length; i++) {
            bits |= Memory.getByte(address + i);
        }
        return (bits & TOP_BITS) == 0;
    }

    private static boolean isValid(long start, long end) {
        long position = start;
        while (position < end) {
            long topBits = Memory.getLong(position) & TOP_BITS;
            position += Long.numberOfTrailingZeros(topBits) >>> 3;
            if (topBits != 0 && position < end) {
                int length = sequenceLength(Memory.getInt(position));
                position += length;
                if (length == 0 || position > end) {
                    return false;
                }
            }
        }
        return true;
    }

    /// The length of the multi-byte character in the low bytes of `bytes`, or 0 if it is malformed, overlong, a
    /// surrogate or beyond U+10FFFF.
    private static int sequenceLength(int bytes) {
        if ((bytes & 0xC0E0) == 0x80C0) {
            return (bytes & 0x1E) != 0 ? 2 : 0;
        }
        if ((bytes & 0xC0C0F0) == 0x8080E0) {
            int top = (bytes & 0x0F) << 6 | (bytes >> 8 & 0x3F);
            return top >= 0x20 && (top < 0x360 || top > 0x37F) ? 3 : 0;
        }
        if ((bytes & 0xC0C0C0F8) == 0x808080F0) {
            int plane = (bytes & 0x07) << 2 | (bytes >> 12 & 0x03);
            return plane >= 1 && plane <= 16 ? 4 : 0;
        }
        return 0;
    }
}
