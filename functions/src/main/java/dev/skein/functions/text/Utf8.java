package dev.skein.functions.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// Walks and searches padded bytes, a word at a time.
public final class Utf8 {
    static final long ONES = 0x0101_0101_0101_0101L;
    static final long TOPS = 0x8080_8080_8080_8080L;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Utf8() {}

    public static long word(byte[] data, int at) {
        return (long) WORDS.get(data, at);
    }

    /// The last 0 to 7 bytes of a value, with zeros after them.
    public static long tail(byte[] data, int at, int count) {
        return word(data, at) & ((1L << (count << 3)) - 1);
    }

    public static String string(byte[] data, int start, int length) {
        return new String(data, start, length, UTF_8);
    }

    /// Decoding replaces what is malformed, so only valid bytes come back as they were.
    public static boolean isValid(byte[] data, int start, int length) {
        byte[] again = string(data, start, length).getBytes(UTF_8);
        return Arrays.equals(again, 0, again.length, data, start, start + length);
    }

    public static boolean same(byte[] left, int leftStart, byte[] right, int rightStart, int length) {
        int at = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            if (word(left, leftStart + at) != word(right, rightStart + at)) {
                return false;
            }
        }
        return tail(left, leftStart + at, length - at) == tail(right, rightStart + at, length - at);
    }

    /// Where the needle first occurs in `data[from..to)`, or -1.
    public static int find(byte[] data, int from, int to, byte[] needle, int needleStart, int needleLength) {
        return needleLength == 0
                ? from
                : search(data, from, to, needle, needleStart, needleLength, 0, needleLength - 1);
    }

    /// Tests 16 positions at a time for the needle's bytes at two offsets, and compares all of it where both match.
    static int search(
            byte[] data, int from, int to, byte[] needle, int needleStart, int needleLength, int one, int two) {
        long first = (needle[needleStart + one] & 0xFF) * ONES;
        long second = (needle[needleStart + two] & 0xFF) * ONES;
        int limit = to - needleLength + 1;
        for (int at = from; at < limit; at += 2 * Long.BYTES) {
            long early = zeroBytes((word(data, at + one) ^ first) | (word(data, at + two) ^ second));
            long late = zeroBytes((word(data, at + one + 8) ^ first) | (word(data, at + two + 8) ^ second));
            if ((early | late) != 0) {
                for (int hits = gatherTops(early) | gatherTops(late) << 8; hits != 0; hits &= hits - 1) {
                    int candidate = at + Integer.numberOfTrailingZeros(hits);
                    if (candidate < limit && same(data, candidate, needle, needleStart, needleLength)) {
                        return candidate;
                    }
                }
            }
        }
        return -1;
    }

    public static boolean isAscii(byte[] data, int start, int length) {
        long seen = 0;
        int at = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            seen |= word(data, start + at);
        }
        return ((seen | tail(data, start + at, length - at)) & TOPS) == 0;
    }

    public static int countCharacters(byte[] data, int start, int length) {
        int continuations = 0;
        int at = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            continuations += continuations(word(data, start + at));
        }
        return length - continuations - continuations(tail(data, start + at, length - at));
    }

    /// The position `count` characters after `from`, but at most `end`.
    public static int skip(byte[] data, int from, int end, long count) {
        int bytes = Math.clamp(count, 0, end - from);
        if (isAscii(data, from, bytes)) {
            return from + bytes;
        }
        int at = from;
        for (int skipped = 0; skipped < bytes && at < end; skipped++) {
            at = next(data, at, end);
        }
        return at;
    }

    /// Where the character after the one at `at` starts.
    public static int next(byte[] data, int at, int end) {
        int next = at + 1;
        while (next < end && isContinuation(data[next])) {
            next++;
        }
        return next;
    }

    /// Where the character before `at` starts.
    public static int previous(byte[] data, int start, int at) {
        int previous = at - 1;
        while (previous > start && isContinuation(data[previous])) {
            previous--;
        }
        return previous;
    }

    /// Decodes the character in `data[at..next)`.
    public static int codePoint(byte[] data, int at, int next) {
        if (data[at] >= 0) {
            return data[at];
        }
        int code = data[at] & (0x7F >> (next - at));
        for (int i = at + 1; i < next; i++) {
            code = (code << 6) | (data[i] & 0x3F);
        }
        return code;
    }

    /// Sets the top bit of every zero byte, and perhaps of a byte that follows one.
    private static long zeroBytes(long word) {
        return (word - ONES) & ~word & TOPS;
    }

    private static int gatherTops(long tops) {
        return (int) ((tops * 0x0002_0408_1020_4081L) >>> 56);
    }

    private static int continuations(long word) {
        return Long.bitCount(word & ~(word << 1) & TOPS);
    }

    private static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }
}
