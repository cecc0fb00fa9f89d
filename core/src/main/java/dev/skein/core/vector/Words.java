package dev.skein.core.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Eight bytes at a time over the padded arrays of [BytesVector]s.
public final class Words {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long get(byte[] data, int offset) {
        return (long) LONGS.get(data, offset);
    }

    public static void set(byte[] data, int offset, long word) {
        LONGS.set(data, offset, word);
    }

    /// The first `length` bytes (0 to 7) of a word, and zeros.
    public static long head(long word, int length) {
        return word & ~(-1L << (length << 3));
    }

    public static boolean equal(byte[] left, int leftStart, byte[] right, int rightStart, int length) {
        int at = 0;
        for (; at + 8 <= length; at += 8) {
            if (get(left, leftStart + at) != get(right, rightStart + at)) {
                return false;
            }
        }
        return head(get(left, leftStart + at) ^ get(right, rightStart + at), length - at) == 0;
    }
}
