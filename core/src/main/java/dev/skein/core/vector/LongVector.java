package dev.skein.core.vector;

import dev.skein.core.type.Value;

/// 64-bit integers, with bounds that let kernels and aggregates prove that nothing can overflow.
public final class LongVector extends Vector {
    private long[] values = {};
    private long min;
    private long max;

    LongVector() {}

    public long[] values() {
        return values;
    }

    /// No non-NULL value is smaller. Not necessarily tight, but never taken on trust from a file's footer.
    public long min() {
        return min;
    }

    /// No non-NULL value is larger.
    public long max() {
        return max;
    }

    public void setBounds(long min, long max) {
        this.min = min;
        this.max = max;
    }

    /// Sets the bounds to the least and greatest of the first `count` values, at NULL rows too.
    public void measureBounds(int count) {
        long[] source = values;
        long least = count == 0 ? 0 : source[0];
        long greatest = least;
        for (int i = 1; i < count; i++) {
            least = Math.min(least, source[i]);
            greatest = Math.max(greatest, source[i]);
        }
        setBounds(least, greatest);
    }

    void reset(int count) {
        if (values.length < count) {
            values = new long[capacityFor(count)];
        }
        setBounds(Long.MIN_VALUE, Long.MAX_VALUE);
        borrowNulls(null);
    }

    @Override
    Vector gatherValues(int[] rows, int count, VectorBuffer into) {
        LongVector result = into.longs(count);
        long[] source = values;
        long[] target = result.values;
        for (int i = 0; i < count; i++) {
            target[i] = source[rows[i]];
        }
        result.setBounds(min, max);
        return result;
    }

    @Override
    Value presentValue(int row) {
        return new Value.Int(values[row]);
    }
}
