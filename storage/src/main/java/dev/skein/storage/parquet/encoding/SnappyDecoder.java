package dev.skein.storage.parquet.encoding;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;

/// Decompresses Snappy. Column data compresses to a long series of tiny elements, typically a literal of a byte or two
/// and a copy of the rest of a value. The speed of that is set by how soon each element's position is known, so this
/// decoder takes a literal and the copy after it from one load, which the general-purpose libraries do not.
///
/// Input and output must be followed by a block's padding.
final class SnappyDecoder {
    private static final String DAMAGED = "a page is not valid SNAPPY data";
    private static final int LITERAL = 0;
    private static final int SHORT_COPY = 1;
    private static final int LONG_COPY = 3;
    private static final int LONGEST_COPY = 64;
    private static final int LONGEST_INLINE_LITERAL = 60;

    /// The most that one turn of the fast loop reads and writes, and the most output for a byte of its input.
    private static final int INPUT_MARGIN = 32;
    private static final int OUTPUT_MARGIN = 128;
    private static final int MAX_EXPANSION = 22;
    /// Short calls get the fast loop compiled early, and as a method rather than in the middle of a run.
    private static final int INPUT_PER_CALL = 2048;

    /// For each tag, a copy's length less the part of its offset that the tag holds. Taking the rest of the offset from
    /// that leaves a positive number if the copy overlaps itself, or if the fast loop does not handle the tag.
    private static final int[] LENGTH_LESS_OFFSET = new int[256];

    static {
        for (int tag = 0; tag < 256; tag++) {
            int kind = tag & 3;
            boolean handled = kind != LITERAL && kind != LONG_COPY;
            LENGTH_LESS_OFFSET[tag] = handled ? copyLength(tag) - offsetInTag(tag) : 1 << 30;
        }
    }

    private final long inputEnd;
    private final long output;
    private final int size;
    private long input;
    private int written;

    private SnappyDecoder(Cursor elements, long output, int size) {
        this.input = elements.position();
        this.inputEnd = input + elements.remaining();
        this.output = output;
        this.size = size;
    }

    /// Returns how many bytes it wrote, at most `size`.
    static int decompress(Cursor input, long output, int size) {
        require(input.readVarint() == size, DAMAGED);
        SnappyDecoder decoder = new SnappyDecoder(input, output, size);
        while (decoder.input < decoder.inputEnd) {
            decoder.decodeCommonElements();
            decoder.decodeAnyElement();
        }
        return decoder.written;
    }

    /// Stops near either end, and at any element that is rare or invalid. A call or an inner loop in here would make C2
    /// keep the positions on the stack, at half the speed.
    private void decodeCommonElements() {
        long base = Lanes.bounded(output);
        long position = input;
        int done = written;
        int safeInput = Math.min(INPUT_PER_CALL, (size - done - OUTPUT_MARGIN) / MAX_EXPANSION);
        long limit = Math.min(inputEnd - INPUT_MARGIN, position + safeInput);
        while (position < limit) {
            long word = Memory.getLong(position);
            if ((word & 3) == LITERAL) {
                if ((word & 0xF0) == 0) {
                    // At most 4 bytes, so the word also holds the next element.
                    long lengthLessOne = word >>> 2 & 3;
                    Memory.putLong(base + Integer.toUnsignedLong(done), word >>> 8);
                    done += (int) lengthLessOne + 1;
                    position += lengthLessOne + 2;
                    word = (word >>> 16) >>> ((int) word << 1);
                } else if ((word & 0xC0) == 0) {
                    int length = ((int) word >>> 2 & 15) + 1;
                    copy16(Lanes.bounded(position) + 1, base + Integer.toUnsignedLong(done));
                    done += length;
                    position += length + 1;
                    word = Memory.getLong(position);
                } else {
                    break;
                }
            }
            int entry = LENGTH_LESS_OFFSET[(int) word & 0xFF];
            // A shift counts modulo 32, which leaves 8 times the tag's kind: the bits of offset that follow it.
            int overlap = entry - ((int) word >>> 8 & ~(-1 << ((int) word << 3)));
            int length = entry & 0xFF;
            int source = done + overlap - length;
            if (overlap > 0 || source < 0) {
                break;
            }
            long from = base + Integer.toUnsignedLong(source);
            long to = base + Integer.toUnsignedLong(done);
            copy16(from, to);
            if (length > 16) {
                if (length > 32) {
                    break;
                }
                copy16(from + 16, to + 16);
            }
            done += length;
            position = position + 1 + (word & 3);
        }
        input = position;
        written = done;
    }

    private void decodeAnyElement() {
        long word = Memory.getLong(input);
        int tag = (int) word & 0xFF;
        int kind = tag & 3;
        if (kind == LITERAL) {
            int lengthBytes = Math.max(0, (tag >>> 2) + 1 - LONGEST_INLINE_LITERAL);
            input += 1 + lengthBytes;
            literal((lengthBytes == 0 ? tag >>> 2 : trailer(word, lengthBytes)) + 1);
        } else {
            int offsetBytes = 1 << (kind - 1);
            input += 1 + offsetBytes;
            copy(offsetInTag(tag) + trailer(word, offsetBytes), copyLength(tag));
        }
    }

    private void literal(long length) {
        require(length <= inputEnd - input && length <= size - written, DAMAGED);
        if (length > LONGEST_COPY) {
            Memory.copy(input, output + written, length);
        } else {
            copyWords(input, output + written, (int) length);
        }
        input += length;
        written += (int) length;
    }

    private void copy(long offset, int length) {
        require(input <= inputEnd && offset > 0 && offset <= written && length <= size - written, DAMAGED);
        long to = Lanes.bounded(output + written);
        if (offset > Long.BYTES) {
            copyWords(to - offset, to, length);
        } else if (offset == Long.BYTES && size - written >= LONGEST_COPY) {
            long value = Memory.getLong(to - offset);
            for (int i = 0; i < LONGEST_COPY; i += Long.BYTES) {
                Memory.putLong(to + i, value);
            }
        } else {
            repeat(to, (int) offset, length);
        }
        written += length;
    }

    /// Continues the last `period` bytes, at most 8, for `length` more.
    private static void repeat(long to, int period, int length) {
        long pattern = Memory.getLong(to - period) & (-1L >>> (Long.SIZE - Byte.SIZE * period));
        for (int bits = Byte.SIZE * period; bits < Long.SIZE; bits *= 2) {
            pattern |= pattern << bits;
        }
        int step = Long.BYTES - Long.BYTES % period;
        for (int done = 0; done < length; done += step) {
            Memory.putLong(to + done, pattern);
        }
    }

    /// Right also if the source starts as little as 8 bytes before the target.
    private static void copyWords(long from, long to, int length) {
        for (long done = 0; done < length; done += Long.BYTES) {
            Memory.putLong(to + done, Memory.getLong(from + done));
        }
    }

    private static void copy16(long from, long to) {
        long second = Memory.getLong(from + 8);
        Memory.putLong(to, Memory.getLong(from));
        Memory.putLong(to + 8, second);
    }

    private static long trailer(long word, int bytes) {
        return word >>> 8 & ((1L << (Byte.SIZE * bytes)) - 1);
    }

    private static int copyLength(int tag) {
        return (tag & 3) == SHORT_COPY ? (tag >>> 2 & 7) + 4 : (tag >>> 2) + 1;
    }

    private static int offsetInTag(int tag) {
        return (tag & 3) == SHORT_COPY ? tag >>> 5 << 8 : 0;
    }
}
