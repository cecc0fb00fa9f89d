package dev.skein.core.vector;

import java.util.Arrays;
import java.util.List;

/// Hashes of rows, for joins and partitioning. Values that are equal in SQL hash alike whatever their vector's form,
/// in every process. The high bits are the best mixed.
public final class Hashes {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final long NULL = 0x2545F4914F6CDD1DL;

    private final VectorBuffer scratch = new VectorBuffer();

    /// Folds one more column into `hashes`, which start as zeros.
    public void add(Vector vector, int count, long[] hashes) {
        long[] words = wordsOf(vector, count);
        boolean[] nulls = vector.nulls();
        if (nulls == null) {
            for (int i = 0; i < count; i++) {
                hashes[i] = mix(hashes[i] ^ words[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                hashes[i] = mix(hashes[i] ^ (nulls[i] ? NULL : words[i]));
            }
        }
    }

    /// The hashes whose leading bits number a row's partition. They are mixed once more than a join's, so that the
    /// rows of one partition still spread over all of a table.
    public void forPartitioning(Batch batch, List<Integer> columns, long[] hashes) {
        int count = batch.rowCount();
        Arrays.fill(hashes, 0, count, 0);
        for (int column : columns) {
            add(batch.column(column), count, hashes);
        }
        for (int i = 0; i < count; i++) {
            hashes[i] = mix(hashes[i]);
        }
    }

    /// A bijection.
    public static long mix(long value) {
        long product = value * GOLDEN;
        return product ^ (product >>> 32);
    }

    public static long of(byte[] data, int start, int length) {
        long hash = NULL + length;
        int at = 0;
        for (; at + 8 <= length; at += 8) {
            hash = fold(hash ^ Words.get(data, start + at));
        }
        return fold(hash ^ Words.head(Words.get(data, start + at), length - at));
    }

    /// The same bits for doubles that are equal in SQL: one zero and one NaN.
    public static long canonicalBits(double value) {
        return Double.doubleToLongBits(value + 0.0);
    }

    private static long fold(long value) {
        return (value * GOLDEN) ^ Math.multiplyHigh(value, GOLDEN);
    }

    private long[] wordsOf(Vector vector, int count) {
        if (vector instanceof LongVector numbers) {
            return numbers.values();
        }
        long[] words = scratch.longs(count).values();
        if (vector instanceof DoubleVector doubles) {
            double[] values = doubles.values();
            for (int i = 0; i < count; i++) {
                words[i] = fold(canonicalBits(values[i]));
            }
        } else if (vector instanceof WideVector wide) {
            long[] high = wide.high();
            long[] low = wide.low();
            for (int i = 0; i < count; i++) {
                words[i] = low[i] ^ fold(high[i] - (low[i] >> 63));
            }
        } else {
            BytesVector text = scratch.asBytes(vector, count);
            byte[] data = text.data();
            int[] starts = text.starts();
            int[] lengths = text.lengths();
            for (int i = 0; i < count; i++) {
                words[i] = of(data, starts[i], lengths[i]);
            }
        }
        return words;
    }
}
