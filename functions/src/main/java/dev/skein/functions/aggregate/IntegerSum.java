package dev.skein.functions.aggregate;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import java.util.Arrays;

/// The exact sum of integers or unscaled decimals. A group's sum is `carry * 2^64 + sum`, with both words signed, so
/// the carries are touched only when a 64-bit addition overflows.
final class IntegerSum extends Accumulator {
    private static final double SAFE_MAGNITUDE = 0x1p63 * 0.99;

    private long[] sums = {};
    /// Empty until something carries.
    private long[] carries = {};
    /// No sum's magnitude exceeds this, going by the bounds of the vectors added so far.
    private double magnitude;

    @Override
    public void add(int[] groups, int count, Vector values) {
        if (values instanceof WideVector wide) {
            magnitude = Double.POSITIVE_INFINITY;
            addChecked(groups, count, wide.low());
            for (int i = 0; i < count; i++) {
                carry(groups[i], wide.high()[i], wide.low()[i] >>> 63);
            }
            return;
        }
        LongVector numbers = (LongVector) values;
        double largest = Math.max(Math.abs((double) numbers.min()), Math.abs((double) numbers.max()));
        magnitude += largest * count;
        if (groupCount() == 1 && largest * count < SAFE_MAGNITUDE) {
            addChecked(0, total(numbers.values(), count));
        } else if (magnitude >= SAFE_MAGNITUDE) {
            addChecked(groups, count, numbers.values());
        } else if (groupCount() <= Stripes.MAX_GROUPS) {
            Stripes.add(sums, groupCount(), groups, count, numbers.values());
        } else if (largest > 0) {
            addUnchecked(sums, groups, count, numbers.values());
        }
    }

    private static long total(long[] values, int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += values[i];
        }
        return total;
    }

    private static void addUnchecked(long[] sums, int[] groups, int count, long[] values) {
        for (int i = 0; i < count; i++) {
            sums[groups[i]] += values[i];
        }
    }

    private void addChecked(int[] groups, int count, long[] values) {
        for (int i = 0; i < count; i++) {
            addChecked(groups[i], values[i]);
        }
    }

    private void addChecked(int group, long value) {
        long before = sums[group];
        long after = before + value;
        sums[group] = after;
        if (((before ^ after) & (value ^ after)) < 0) {
            carry(group, value < 0 ? -1 : 1, 0);
        }
    }

    private void carry(int group, long high, long extra) {
        if (carries.length == 0) {
            carries = new long[sums.length];
        }
        // Adding 0 or 1 to the smaller word first cannot overflow unless the whole does.
        long kept = carries[group];
        carries[group] = addWords(addWords(Math.min(kept, high), extra), Math.max(kept, high));
    }

    private static long addWords(long left, long right) {
        long sum = left + right;
        if (((left ^ sum) & (right ^ sum)) < 0) {
            throw new SkeinException(ErrorCode.OVERFLOW, "Overflow in SUM: the total does not fit in 128 bits");
        }
        return sum;
    }

    @Override
    public Vector states(int[] groups, int count, VectorBuffer into) {
        if (carries.length == 0) {
            return Count.gather(sums, groups, count, into);
        }
        WideVector result = into.wides(count);
        for (int i = 0; i < count; i++) {
            long sum = sums[groups[i]];
            result.low()[i] = sum;
            result.high()[i] = addWords(carries[groups[i]], sum >> 63);
        }
        return result;
    }

    @Override
    public long heapBytes() {
        return (carries.length == 0 ? 8L : 16L) * groupCount();
    }

    @Override
    void resize(int capacity) {
        sums = Arrays.copyOf(sums, capacity);
        if (carries.length > 0) {
            carries = Arrays.copyOf(carries, capacity);
        }
    }

    @Override
    void empty(int count) {
        Arrays.fill(sums, 0, count, 0);
        carries = new long[0];
        magnitude = 0;
    }
}
