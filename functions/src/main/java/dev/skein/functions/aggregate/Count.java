package dev.skein.functions.aggregate;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;

/// Counts the rows that it is fed.
final class Count extends Accumulator {
    private static final long[] ONES =
            LongStream.generate(() -> 1).limit(Batch.MAX_ROWS).toArray();

    private long[] counts = {};

    @Override
    public void add(int[] groups, int count, Vector values) {
        long[] target = counts;
        if (groupCount() == 1) {
            target[0] += count;
            return;
        }
        if (groupCount() <= Stripes.MAX_GROUPS) {
            Stripes.add(target, groupCount(), groups, count, ONES);
            return;
        }
        for (int i = 0; i < count; i++) {
            target[groups[i]]++;
        }
    }

    @Override
    public Vector states(int[] groups, int count, VectorBuffer into) {
        return gather(counts, groups, count, into);
    }

    static LongVector gather(long[] states, int[] groups, int count, VectorBuffer into) {
        LongVector result = into.longs(count);
        long[] values = result.values();
        for (int i = 0; i < count; i++) {
            values[i] = states[groups[i]];
        }
        result.measureBounds(count);
        return result;
    }

    @Override
    public long heapBytes() {
        return 8L * groupCount();
    }

    @Override
    void resize(int capacity) {
        counts = Arrays.copyOf(counts, capacity);
    }

    @Override
    void empty(int count) {
        Arrays.fill(counts, 0, count, 0);
    }
}
