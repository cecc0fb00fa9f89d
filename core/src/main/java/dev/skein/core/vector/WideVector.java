package dev.skein.core.vector;

import dev.skein.core.type.Value;

/// 128-bit two's-complement values, as a high and a low word.
public final class WideVector extends Vector {
    private long[] high = {};
    private long[] low = {};

    WideVector() {}

    public long[] high() {
        return high;
    }

    public long[] low() {
        return low;
    }

    void reset(int count) {
        if (low.length < count) {
            high = new long[capacityFor(count)];
            low = new long[high.length];
        }
        borrowNulls(null);
    }

    @Override
    Vector gatherValues(int[] rows, int count, VectorBuffer into) {
        WideVector result = into.wides(count);
        for (int i = 0; i < count; i++) {
            result.high[i] = high[rows[i]];
            result.low[i] = low[rows[i]];
        }
        return result;
    }

    @Override
    Value presentValue(int row) {
        return Value.wide(high[row], low[row]);
    }
}
