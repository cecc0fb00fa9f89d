package dev.skein.core.vector;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Value;
import java.util.Arrays;

/// Byte strings: row `i` is `lengths()[i]` bytes of `data()`, from `starts()[i]`. Ranges may overlap, leave gaps and
/// come in any order. At least [#PADDING] readable bytes follow every range, so a loop may load whole words.
public final class BytesVector extends Vector {
    public static final int PADDING = 16;
    private static final int MAX_BYTES = Integer.MAX_VALUE - 64;

    private int[] starts = {};
    private int[] lengths = {};
    private byte[] ownData = new byte[PADDING];
    private byte[] data = ownData;
    private int used;

    BytesVector() {}

    /// Changes when [#reserve] needs more room.
    public byte[] data() {
        return data;
    }

    public int[] starts() {
        return starts;
    }

    public int[] lengths() {
        return lengths;
    }

    /// Lets the ranges point into another vector's bytes. Nothing may be reserved afterwards.
    public void borrowData(byte[] bytes) {
        data = bytes;
    }

    /// Adds `length` bytes to `data()` for the caller to fill, and returns where they start.
    public int reserve(long length) {
        int start = used;
        long needed = start + length + PADDING;
        if (needed > ownData.length) {
            grow(needed);
        }
        used = (int) (start + length);
        return start;
    }

    /// Copies one row's value in.
    public void set(int row, byte[] source, int offset, int length) {
        int start = reserve(length);
        System.arraycopy(source, offset, data, start, length);
        starts[row] = start;
        lengths[row] = length;
    }

    /// Makes a row's range valid and empty, as a NULL row's must be if nothing else set it.
    public void setEmpty(int row) {
        starts[row] = 0;
        lengths[row] = 0;
    }

    private void grow(long needed) {
        if (needed > MAX_BYTES) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "One batch of a text column holds more than 2 GB");
        }
        ownData = Arrays.copyOf(ownData, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * ownData.length)));
        data = ownData;
    }

    void reset(int count) {
        if (starts.length < count) {
            starts = new int[capacityFor(count)];
            lengths = new int[starts.length];
        }
        data = ownData;
        used = 0;
        borrowNulls(null);
    }

    @Override
    Vector gatherValues(int[] rows, int count, VectorBuffer into) {
        BytesVector result = into.bytes(count);
        result.borrowData(data);
        for (int i = 0; i < count; i++) {
            result.starts[i] = starts[rows[i]];
            result.lengths[i] = lengths[rows[i]];
        }
        return result;
    }

    @Override
    Value presentValue(int row) {
        return new Value.Bytes(Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]));
    }
}
