package dev.skein.operators.kernel;

import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import dev.skein.functions.define.Range;

/// The few loops that are the same for every expression, and so need no generating.
final class Vectors {
    private Vectors() {}

    static int[] withRoom(int[] array, int count) {
        return array.length >= count ? array : new int[Math.max(count, 2 * array.length)];
    }

    static int selectAll(int count, int[] selected) {
        for (int i = 0; i < count; i++) {
            selected[i] = i;
        }
        return count;
    }

    static int selectTrue(LongVector truth, int count, int[] selected) {
        if (truth.nulls() != null) {
            return keepTrue(truth, selected, selectAll(count, selected));
        }
        long[] values = truth.values();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            selected[kept] = i;
            kept += (int) values[i];
        }
        return kept;
    }

    /// Compacts `rows` to those where `truth` is TRUE.
    static int keepTrue(LongVector truth, int[] rows, int count) {
        long[] values = truth.values();
        boolean[] nulls = truth.nulls();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += (int) values[row] & (nulls != null && nulls[row] ? 0 : 1);
        }
        return kept;
    }

    static Range measure(LongVector vector, int count) {
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            if (nulls == null || !nulls[i]) {
                min = Math.min(min, values[i]);
                max = Math.max(max, values[i]);
            }
        }
        return min <= max ? new Range(min, max) : new Range(0, 0);
    }

    static LongVector bound(LongVector vector, Range bounds) {
        vector.setBounds(bounds.min(), bounds.max());
        return vector;
    }

    /// The same values in 64 bits if all fit, so that what follows can take its shortcuts.
    static Vector narrow(WideVector wide, int count, VectorBuffer into) {
        long[] high = wide.high();
        long[] low = wide.low();
        for (int i = 0; i < count; i++) {
            if (high[i] != low[i] >> 63 && !wide.isNull(i)) {
                return wide;
            }
        }
        LongVector narrow = into.longs(count);
        System.arraycopy(low, 0, narrow.values(), 0, count);
        narrow.borrowNulls(wide.nulls());
        return narrow;
    }
}
