package dev.skein.storage.column;

import dev.skein.core.type.Layout;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.storage.Chunk;
import java.util.Arrays;

/// A column that one of a table's files lacks.
public record NullChunk(Layout layout) implements Chunk {
    @Override
    public Vector read(int start, int count, VectorBuffer into) {
        Vector vector = switch (layout) {
            case LONG, WIDE -> {
                LongVector longs = into.longs(count);
                longs.setBounds(0, 0);
                yield longs;
            }
            case DOUBLE -> into.doubles(count);
            case BYTES -> {
                BytesVector bytes = into.bytes(count);
                Arrays.fill(bytes.starts(), 0, count, 0);
                Arrays.fill(bytes.lengths(), 0, count, 0);
                yield bytes;
            }
        };
        Arrays.fill(vector.createNulls(count), 0, count, true);
        return vector;
    }

    @Override
    public Vector gather(int[] rows, int count, VectorBuffer into) {
        return read(0, count, into);
    }

    @Override
    public int selectRange(long min, long max, int start, int count, int[] selected) {
        return 0;
    }

    @Override
    public int refineRange(long min, long max, int[] rows, int count) {
        return 0;
    }

    @Override
    public void close() {}
}
