package dev.skein.functions.aggregate;

import dev.skein.core.type.Layout;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import java.util.Arrays;

/// The least, greatest or first number of each group. Doubles are kept as longs of the same order.
final class ChosenNumber extends Accumulator {
    private final Choice choice;
    private final Layout layout;
    /// Whether a group starts at a value that loses to every other, and so needs no flag.
    private final boolean seeded;

    private final VectorBuffer scratch = new VectorBuffer();
    private long[] low = {};
    private long[] high = {};
    private boolean[] filled = {};

    ChosenNumber(Choice choice, Layout layout) {
        this.choice = choice;
        this.layout = layout;
        this.seeded = choice != Choice.FIRST && layout != Layout.WIDE;
    }

    @Override
    public void add(int[] groups, int count, Vector values) {
        Vector numbers = values instanceof DoubleVector doubles ? ordered(doubles, count) : values;
        if (!seeded) {
            addWide(groups, count, scratch.asWide(numbers, count));
        } else if (choice == Choice.LEAST) {
            keepLeast(low, groups, count, ((LongVector) numbers).values());
        } else {
            keepGreatest(low, groups, count, ((LongVector) numbers).values());
        }
    }

    private static void keepLeast(long[] kept, int[] groups, int count, long[] values) {
        for (int i = 0; i < count; i++) {
            if (values[i] < kept[groups[i]]) {
                kept[groups[i]] = values[i];
            }
        }
    }

    private static void keepGreatest(long[] kept, int[] groups, int count, long[] values) {
        for (int i = 0; i < count; i++) {
            if (values[i] > kept[groups[i]]) {
                kept[groups[i]] = values[i];
            }
        }
    }

    private void addWide(int[] groups, int count, WideVector values) {
        long[] newHigh = values.high();
        long[] newLow = values.low();
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            int order = newHigh[i] == high[group]
                    ? Long.compareUnsigned(newLow[i], low[group])
                    : Long.compare(newHigh[i], high[group]);
            if (!filled[group] || choice.prefers(order)) {
                filled[group] = true;
                high[group] = newHigh[i];
                low[group] = newLow[i];
            }
        }
    }

    private LongVector ordered(DoubleVector doubles, int count) {
        LongVector result = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            result.values()[i] = flipNegative(Double.doubleToLongBits(doubles.values()[i]));
        }
        return result;
    }

    /// Its own inverse.
    private static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    @Override
    public Vector states(int[] groups, int count, VectorBuffer into) {
        if (layout == Layout.DOUBLE) {
            DoubleVector result = into.doubles(count);
            for (int i = 0; i < count; i++) {
                result.values()[i] = Double.longBitsToDouble(flipNegative(low[groups[i]]));
            }
            return result;
        }
        if (layout == Layout.WIDE) {
            WideVector result = into.wides(count);
            for (int i = 0; i < count; i++) {
                result.high()[i] = high[groups[i]];
                result.low()[i] = low[groups[i]];
            }
            return result;
        }
        return Count.gather(low, groups, count, into);
    }

    @Override
    public long heapBytes() {
        return (seeded ? 8L : 17L) * groupCount();
    }

    @Override
    void resize(int capacity) {
        int known = low.length;
        low = Arrays.copyOf(low, capacity);
        if (seeded) {
            Arrays.fill(low, known, capacity, seed());
        } else {
            high = Arrays.copyOf(high, capacity);
            filled = Arrays.copyOf(filled, capacity);
        }
    }

    @Override
    void empty(int count) {
        if (seeded) {
            Arrays.fill(low, 0, count, seed());
        } else {
            Arrays.fill(filled, 0, count, false);
        }
    }

    private long seed() {
        return choice == Choice.LEAST ? Long.MAX_VALUE : Long.MIN_VALUE;
    }
}
