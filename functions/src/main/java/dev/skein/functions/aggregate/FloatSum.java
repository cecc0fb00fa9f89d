package dev.skein.functions.aggregate;

import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.Words;
import dev.skein.functions.nested.Nested;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The exact sum of doubles, so that the result has the same bits in whatever order threads add. Two doubles hold a
/// group's sum without error on ordinary data; what they cannot hold goes to a [LongAccumulator].
///
/// As a column, the state is the two doubles' bits, followed by the long accumulator's words if there is one.
final class FloatSum extends Accumulator {
    static final int PAIR_BYTES = 16;
    /// In place of a power: adds the products of tuples of two doubles.
    static final int OF_PAIRS = 0;

    private final VectorBuffer scratch = new VectorBuffer();
    private double[] sums = {};
    private double[] errors = {};
    private @Nullable LongAccumulator[] remainders = {};
    private int remainderCount;
    private final int power;

    /// Doubles are raised to `power` before they are added.
    FloatSum(int power) {
        this.power = power;
    }

    @Override
    public void add(int[] groups, int count, Vector values) {
        if (values instanceof DoubleVector doubles) {
            double[] numbers = doubles.values();
            for (int i = 0; power == 1 && i < count; i++) {
                add(groups[i], numbers[i]);
            }
            for (int i = 0; power > 1 && i < count; i++) {
                addProduct(groups[i], numbers[i], numbers[i], power - 1);
            }
            return;
        }
        if (power == OF_PAIRS) {
            BytesVector pairs = scratch.asBytes(values, count);
            for (int i = 0; i < count; i++) {
                int start = pairs.starts()[i];
                addProduct(
                        groups[i],
                        Nested.getDouble(pairs.data(), start, 0),
                        Nested.getDouble(pairs.data(), start, 1),
                        1);
            }
            return;
        }
        BytesVector states = scratch.asBytes(values, count);
        for (int i = 0; i < count; i++) {
            int start = states.starts()[i];
            add(groups[i], part(states.data(), start, 0));
            add(groups[i], part(states.data(), start, 1));
            if (states.lengths()[i] > PAIR_BYTES) {
                remainder(groups[i]).add(states.data(), start + PAIR_BYTES);
            }
        }
    }

    /// Adds `value * factor^times`. A product is exactly its rounded value plus the error that `fma` recovers.
    private void addProduct(int group, double value, double factor, int times) {
        if (times == 0) {
            add(group, value);
            return;
        }
        double product = value * factor;
        double error = Math.fma(value, factor, -product);
        addProduct(group, product, factor, times - 1);
        if (error != 0) {
            addProduct(group, error, factor, times - 1);
        }
    }

    private void add(int group, double value) {
        double sum = sums[group] + value;
        double error = roundingError(sums[group], value, sum);
        double errorSum = errors[group] + error;
        // NaN, and so not zero, if anything on the way was not finite.
        if (roundingError(errors[group], error, errorSum) == 0) {
            sums[group] = sum;
            errors[group] = errorSum;
        } else {
            remainder(group).add(value);
        }
    }

    /// Knuth's two-sum: exactly `left + right - sum`.
    static double roundingError(double left, double right, double sum) {
        double rightPart = sum - left;
        return (left - (sum - rightPart)) + (right - rightPart);
    }

    private LongAccumulator remainder(int group) {
        LongAccumulator remainder = remainders[group];
        if (remainder == null) {
            remainder = new LongAccumulator();
            remainders[group] = remainder;
            remainderCount++;
        }
        return remainder;
    }

    @Override
    public Vector states(int[] groups, int count, VectorBuffer into) {
        BytesVector result = into.bytes(count);
        for (int i = 0; i < count; i++) {
            LongAccumulator remainder = remainders[groups[i]];
            int length = PAIR_BYTES + (remainder == null ? 0 : LongAccumulator.BYTES);
            int start = result.reserve(length);
            Words.set(result.data(), start, Double.doubleToRawLongBits(sums[groups[i]]));
            Words.set(result.data(), start + 8, Double.doubleToRawLongBits(errors[groups[i]]));
            if (remainder != null) {
                remainder.write(result.data(), start + PAIR_BYTES);
            }
            result.starts()[i] = start;
            result.lengths()[i] = length;
        }
        return result;
    }

    /// A state's sum, rounded once.
    static double round(byte[] data, int start, int length) {
        if (length <= PAIR_BYTES) {
            return part(data, start, 0) + part(data, start, 1);
        }
        return total(data, start).round();
    }

    /// The whole of a state that has a long accumulator.
    static LongAccumulator total(byte[] data, int start) {
        LongAccumulator total = new LongAccumulator();
        total.add(part(data, start, 0));
        total.add(part(data, start, 1));
        total.add(data, start + PAIR_BYTES);
        return total;
    }

    private static double part(byte[] data, int start, int index) {
        return Double.longBitsToDouble(Words.get(data, start + 8 * index));
    }

    @Override
    public long heapBytes() {
        return 20L * groupCount() + (long) LongAccumulator.BYTES * remainderCount;
    }

    @Override
    void resize(int capacity) {
        sums = Arrays.copyOf(sums, capacity);
        errors = Arrays.copyOf(errors, capacity);
        remainders = Arrays.copyOf(remainders, capacity);
    }

    @Override
    void empty(int count) {
        Arrays.fill(sums, 0, count, 0);
        Arrays.fill(errors, 0, count, 0);
        Arrays.fill(remainders, 0, count, null);
        remainderCount = 0;
    }
}
