package dev.skein.core.vector;

import dev.skein.core.type.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The values of one column for rows `0` to `count - 1`; the count belongs to the batch. Arrays may be longer.
///
/// A vector belongs to whoever filled it, and is refilled for the next batch. Readers never change it, and copy what
/// they keep. At a NULL row a number is arbitrary, while a byte range or dictionary code is arbitrary but valid.
public abstract sealed class Vector permits LongVector, DoubleVector, WideVector, BytesVector, DictionaryVector {
    private boolean @Nullable [] nulls;
    private boolean[] ownNulls = {};

    /// True at the NULL rows, or null if there are none. A mask may be all false.
    public final boolean @Nullable [] nulls() {
        return nulls;
    }

    public final boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    /// Shares another vector's mask, or drops the mask.
    public final void borrowNulls(boolean @Nullable [] mask) {
        nulls = mask;
    }

    /// Gives this vector a mask of its own, all false, for the caller to fill.
    public final boolean[] createNulls(int count) {
        if (ownNulls.length < count) {
            ownNulls = new boolean[capacityFor(count)];
        } else {
            Arrays.fill(ownNulls, 0, count, false);
        }
        nulls = ownNulls;
        return ownNulls;
    }

    /// Row `i` of the result is row `rows[i]` of this vector. The result may share memory with this vector, which must
    /// not itself come from `into`.
    public final Vector gather(int[] rows, int count, VectorBuffer into) {
        Vector result = gatherValues(rows, count, into);
        boolean[] source = nulls;
        if (source != null) {
            boolean[] target = result.createNulls(count);
            for (int i = 0; i < count; i++) {
                target[i] = source[rows[i]];
            }
        }
        return result;
    }

    /// One row, boxed: for plans, statistics and tests.
    public final Value value(int row) {
        return isNull(row) ? Value.NULL : presentValue(row);
    }

    abstract Vector gatherValues(int[] rows, int count, VectorBuffer into);

    abstract Value presentValue(int row);

    /// Arrays start small, so that a query over few rows or many columns stays cheap, and grow in few steps.
    static int capacityFor(int count) {
        return count <= 64 ? 64 : Math.max(count, Batch.MAX_ROWS);
    }
}
