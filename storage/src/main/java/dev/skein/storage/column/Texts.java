package dev.skein.storage.column;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.VectorBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Byte strings: `starts` and `ends` are the addresses of a 4-byte offset into `data` for each row. In the compact
/// form one array of offsets serves as both.
public record Texts(long data, long starts, long ends) implements Values {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /// Copying a value by itself costs about as much as this many bytes of a bulk copy.
    private static final int BYTES_PER_COPY = 48;
    private static final int LONGEST_WORDWISE_COPY = 256;

    @Override
    public BytesVector read(int start, int count, VectorBuffer into, Scratch scratch) {
        BytesVector vector = into.bytes(count);
        Memory.read(starts + 4L * start, vector.starts(), 0, count);
        Memory.read(ends + 4L * start, vector.lengths(), 0, count);
        if (count > 0 && ends == starts + Integer.BYTES) {
            copySpan(vector, count, vector.starts()[0], vector.lengths()[count - 1]);
        } else {
            copyValues(vector, count);
        }
        return vector;
    }

    @Override
    public BytesVector gather(int[] rows, int count, VectorBuffer into, Scratch scratch) {
        BytesVector vector = into.bytes(count);
        Lanes.gather4(starts, rows, count, vector.starts());
        Lanes.gather4(ends, rows, count, vector.lengths());
        copyValues(vector, count);
        return vector;
    }

    @Override
    public long compactSize(int rowCount) {
        long bytes = 0;
        for (int row = 0; row < rowCount; row++) {
            bytes += Memory.getInt(ends + 4L * row) - Memory.getInt(starts + 4L * row);
        }
        return offsetsSize(rowCount) + bytes;
    }

    @Override
    public Values compact(int rowCount, long target, Scratch scratch) {
        long bytes = target + offsetsSize(rowCount);
        int used = 0;
        for (int row = 0; row < rowCount; row++) {
            int start = Memory.getInt(starts + 4L * row);
            int length = Memory.getInt(ends + 4L * row) - start;
            Memory.putInt(target + 4L * row, used);
            copyWords(data + start, bytes + used, length);
            used += length;
        }
        Memory.putInt(target + 4L * rowCount, used);
        return new Texts(bytes, target, target + Integer.BYTES);
    }

    private static long offsetsSize(int rowCount) {
        return Lanes.align(4L * rowCount + Integer.BYTES);
    }

    /// Brings the bytes of a vector whose starts and lengths still hold this column's starts and ends.
    private void copyValues(BytesVector vector, int count) {
        int[] from = vector.starts();
        int[] to = vector.lengths();
        int first = Integer.MAX_VALUE;
        int last = 0;
        long total = 0;
        for (int i = 0; i < count; i++) {
            first = Math.min(first, from[i]);
            last = Math.max(last, to[i]);
            total += to[i] - from[i];
        }
        if (count > 0 && last - first <= total + (long) BYTES_PER_COPY * count) {
            copySpan(vector, count, first, last);
        } else {
            copyEach(vector, count, total);
        }
    }

    private void copySpan(BytesVector vector, int count, int first, int last) {
        int position = vector.reserve((long) last - first);
        Memory.read(data + first, vector.data(), position, last - first);
        int[] from = vector.starts();
        int[] lengths = vector.lengths();
        for (int i = 0; i < count; i++) {
            int start = from[i];
            lengths[i] -= start;
            from[i] = start + (position - first);
        }
    }

    private void copyEach(BytesVector vector, int count, long total) {
        int position = vector.reserve(total);
        byte[] target = vector.data();
        int[] from = vector.starts();
        int[] lengths = vector.lengths();
        for (int i = 0; i < count; i++) {
            int length = lengths[i] - from[i];
            copyWords(data + from[i], target, position, length);
            from[i] = position;
            lengths[i] = length;
            position += length;
        }
    }

    /// Overshoots into the padding that both sides have.
    private static void copyWords(long source, byte[] target, int position, int length) {
        if (length > LONGEST_WORDWISE_COPY) {
            Memory.read(source, target, position, length);
            return;
        }
        int done = 0;
        do {
            WORDS.set(target, position + done, Memory.getLong(source + done));
            WORDS.set(target, position + done + 8, Memory.getLong(source + done + 8));
            done += 16;
        } while (done < length);
    }

    private static void copyWords(long source, long target, int length) {
        if (length > LONGEST_WORDWISE_COPY) {
            Memory.copy(source, target, length);
            return;
        }
        int done = 0;
        do {
            Memory.putLong(target + done, Memory.getLong(source + done));
            Memory.putLong(target + done + 8, Memory.getLong(source + done + 8));
            done += 16;
        } while (done < length);
    }
}
