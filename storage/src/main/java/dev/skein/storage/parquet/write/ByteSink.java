package dev.skein.storage.parquet.write;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// A growing array of bytes, little-endian.
final class ByteSink {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int MAX_BYTES = 1 << 30;

    private byte[] bytes = new byte[64];
    private int size;

    byte[] array() {
        return bytes;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /// The `length` low bytes of a word.
    void put(long word, int length) {
        ensure(Long.BYTES);
        WORDS.set(bytes, size, word);
        size += length;
    }

    void put(byte[] source, int offset, int length) {
        ensure(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    void put(ByteSink source) {
        put(source.bytes, 0, source.size);
    }

    void putVarint(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            put(rest | 0x80, 1);
        }
        put(rest, 1);
    }

    /// Numbers of `bits` bits each, padded with zeros to whole groups of eight.
    void putPacked(int[] values, int start, int count, int bits) {
        long pending = 0;
        int pendingBits = 0;
        for (int i = 0; i < Math.ceilDiv(count, 8) * 8; i++) {
            pending |= (i < count ? (long) values[start + i] : 0) << pendingBits;
            pendingBits += bits;
            put(pending, pendingBits >>> 3);
            pending >>>= pendingBits & ~7;
            pendingBits &= 7;
        }
    }

    /// Repeated runs for numbers that fill several groups of eight, and bit-packed runs for the others.
    void putHybrid(int[] values, int count, int bits) {
        int unwritten = 0;
        int position = 0;
        while (position < count) {
            int end = position + 1;
            while (end < count && values[end] == values[position]) {
                end++;
            }
            if (end - position >= 32) {
                putPackedRun(values, unwritten, position - unwritten, bits);
                putVarint((end - position) << 1);
                put(values[position], Math.ceilDiv(bits, 8));
                unwritten = end;
                position = end;
            } else {
                position += 8;
            }
        }
        putPackedRun(values, unwritten, count - unwritten, bits);
    }

    private void putPackedRun(int[] values, int start, int count, int bits) {
        if (count > 0) {
            putVarint(Math.ceilDiv(count, 8) << 1 | 1);
            putPacked(values, start, count, bits);
        }
    }

    private void ensure(int more) {
        long needed = (long) size + more;
        if (needed > bytes.length) {
            if (needed > MAX_BYTES) {
                throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "A Parquet page would be larger than 1 GB");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, 2 * needed));
        }
    }
}
