package dev.skein.functions.aggregate;

import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import dev.skein.functions.time.Intervals;

/// The sum of the months, the days or the microseconds of intervals.
final class IntervalPartSum extends Accumulator {
    private final State.Kind part;
    private final IntegerSum sum = new IntegerSum();
    private final VectorBuffer scratch = new VectorBuffer();

    IntervalPartSum(State.Kind part) {
        this.part = part;
    }

    @Override
    public void add(int[] groups, int count, Vector values) {
        WideVector intervals = scratch.asWide(values, count);
        LongVector parts = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            parts.values()[i] = switch (part) {
                case MONTHS -> Intervals.months(intervals.high()[i]);
                case DAYS -> Intervals.days(intervals.high()[i]);
                default -> intervals.low()[i];
            };
        }
        sum.grow(groupCount());
        sum.add(groups, count, parts);
    }

    @Override
    public Vector states(int[] groups, int count, VectorBuffer into) {
        sum.grow(groupCount());
        return sum.states(groups, count, into);
    }

    @Override
    public long heapBytes() {
        return sum.heapBytes();
    }

    /// The sum grows when it is used.
    @Override
    void resize(int capacity) {}

    @Override
    void empty(int count) {
        sum.clear();
    }
}
