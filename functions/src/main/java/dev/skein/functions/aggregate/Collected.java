package dev.skein.functions.aggregate;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Layout;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import dev.skein.core.vector.Words;
import java.util.Arrays;

/// All the values of each group, one after the other: a number as its words, the low one first, and a byte string after
/// four bytes of length. So partial states merge by concatenation. [Bag] reads them.
final class Collected extends Accumulator {
    static final int LENGTH_BYTES = 4;

    private static final int MAX_BYTES = 1 << 30;
    private static final int ARRAY_HEADER = 16;
    private static final byte[] EMPTY = {};

    private final Layout layout;
    private final boolean framed;
    private final VectorBuffer scratch = new VectorBuffer();
    private byte[][] contents = {};
    private int[] sizes = {};
    private long bytes;

    /// Unless `framed`, byte strings are joined without their lengths.
    Collected(Layout layout, boolean framed) {
        this.layout = layout;
        this.framed = framed;
    }

    @Override
    public void add(int[] groups, int count, Vector values) {
        switch (layout) {
            case LONG -> {
                for (int i = 0; i < count; i++) {
                    append(groups[i], ((LongVector) values).values()[i]);
                }
            }
            case DOUBLE -> {
                for (int i = 0; i < count; i++) {
                    append(groups[i], Double.doubleToLongBits(((DoubleVector) values).values()[i]));
                }
            }
            case WIDE -> {
                WideVector wide = scratch.asWide(values, count);
                for (int i = 0; i < count; i++) {
                    append(groups[i], wide.low()[i]);
                    append(groups[i], wide.high()[i]);
                }
            }
            case BYTES -> addBytes(groups, count, scratch.asBytes(values, count));
        }
    }

    private void addBytes(int[] groups, int count, BytesVector values) {
        int header = framed ? LENGTH_BYTES : 0;
        for (int i = 0; i < count; i++) {
            int length = values.lengths()[i];
            int start = reserve(groups[i], header + length);
            Words.set(contents[groups[i]], start, length);
            System.arraycopy(values.data(), values.starts()[i], contents[groups[i]], start + header, length);
        }
    }

    private void append(int group, long word) {
        int start = reserve(group, Long.BYTES);
        Words.set(contents[group], start, word);
    }

    /// Leaves padding after the new bytes.
    private int reserve(int group, int length) {
        int start = sizes[group];
        long needed = (long) start + length + BytesVector.PADDING;
        byte[] content = contents[group];
        if (needed > content.length) {
            if (needed > MAX_BYTES) {
                throw new SkeinException(
                        ErrorCode.LIMIT_EXCEEDED, "An aggregate keeps more than 1 GB of one group's values");
            }
            contents[group] = Arrays.copyOf(content, (int) Math.max(needed, Math.min(MAX_BYTES, 2L * content.length)));
            bytes += contents[group].length - content.length + (start == 0 ? ARRAY_HEADER : 0);
        }
        sizes[group] = start + length;
        return start;
    }

    @Override
    public Vector states(int[] groups, int count, VectorBuffer into) {
        BytesVector result = into.bytes(count);
        if (count == 1 && sizes[groups[0]] > 0) {
            result.borrowData(contents[groups[0]]);
            result.starts()[0] = 0;
            result.lengths()[0] = sizes[groups[0]];
            return result;
        }
        for (int i = 0; i < count; i++) {
            result.set(i, contents[groups[i]], 0, sizes[groups[i]]);
        }
        return result;
    }

    @Override
    public long heapBytes() {
        return 12L * groupCount() + bytes;
    }

    @Override
    void resize(int capacity) {
        int known = contents.length;
        contents = Arrays.copyOf(contents, capacity);
        sizes = Arrays.copyOf(sizes, capacity);
        Arrays.fill(contents, known, capacity, EMPTY);
    }

    @Override
    void empty(int count) {
        Arrays.fill(contents, 0, count, EMPTY);
        Arrays.fill(sizes, 0, count, 0);
        bytes = 0;
    }
}
