package dev.skein.functions.aggregate;

import dev.skein.core.type.Layout;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import java.util.Arrays;

/// The bitwise AND, OR or XOR of integers.
final class BitFold extends Accumulator {
    private final State.Kind kind;
    private final boolean wide;
    private final long seed;
    private final VectorBuffer scratch = new VectorBuffer();
    private long[] low = {};
    private long[] high = {};

    BitFold(State.Kind kind, Layout layout) {
        this.kind = kind;
        this.wide = layout == Layout.WIDE;
        this.seed = kind == State.Kind.BIT_AND ? -1 : 0;
    }

    @Override
    public void add(int[] groups, int count, Vector values) {
        if (wide) {
            WideVector numbers = scratch.asWide(values, count);
            fold(low, groups, count, numbers.low());
            fold(high, groups, count, numbers.high());
        } else {
            fold(low, groups, count, ((LongVector) values).values());
        }
    }

    private void fold(long[] states, int[] groups, int count, long[] words) {
        for (int i = 0; i < count; i++) {
            long state = states[groups[i]];
            states[groups[i]] = kind == State.Kind.BIT_AND
                    ? state & words[i]
                    : kind == State.Kind.BIT_OR ? state | words[i] : state ^ words[i];
        }
    }

    @Override
    public Vector states(int[] groups, int count, VectorBuffer into) {
        if (!wide) {
            return Count.gather(low, groups, count, into);
        }
        WideVector result = into.wides(count);
        for (int i = 0; i < count; i++) {
            result.low()[i] = low[groups[i]];
            result.high()[i] = high[groups[i]];
        }
        return result;
    }

    @Override
    public long heapBytes() {
        return 16L * groupCount();
    }

    @Override
    void resize(int capacity) {
        int known = low.length;
        low = Arrays.copyOf(low, capacity);
        high = Arrays.copyOf(high, capacity);
        Arrays.fill(low, known, capacity, seed);
        Arrays.fill(high, known, capacity, seed);
    }

    @Override
    void empty(int count) {
        Arrays.fill(low, 0, count, seed);
        Arrays.fill(high, 0, count, seed);
    }
}
