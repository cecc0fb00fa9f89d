package dev.skein.operators.aggregate;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.VectorBuffer;
import java.util.Arrays;

/// One 64-bit part of a group's key. It tracks the range of its values, as `bits` bits above `base`, so that several
/// words pack into one. A word that has had only one value has no bits, and costs nothing.
final class KeyWord {
    private static final long[] ZEROS = new long[Batch.MAX_ROWS];

    /// The current batch's values.
    private long[] values = ZEROS;
    /// By group, if the word has bits.
    private long[] stored = {};

    private boolean started;
    private long min;
    private long max;
    private long base;
    private int bits;
    private boolean widened;

    int bits() {
        return bits;
    }

    long[] values() {
        return values;
    }

    void setZeros(int groupCount) {
        set(ZEROS, 0, 0, groupCount);
    }

    /// Takes the next batch's values, which lie in `least..greatest`.
    void set(long[] batch, long least, long greatest, int groupCount) {
        values = batch;
        boolean covered = covers(least, greatest);
        min = started ? Math.min(min, least) : least;
        max = started ? Math.max(max, greatest) : greatest;
        if (!covered) {
            widen(groupCount);
        }
    }

    boolean covers(long least, long greatest) {
        return started
                && (bits == 64
                        || (Long.compareUnsigned(least - base, greatest - base) <= 0
                                && Long.compareUnsigned(greatest - base, mask(bits)) <= 0));
    }

    /// Leaves room on both sides, so that a range that keeps growing is repacked a logarithmic number of times.
    private void widen(int groupCount) {
        long span = max - min;
        int needed = 64 - Long.numberOfLeadingZeros(span);
        if (started && needed < 64 && mask(needed) - span < span >>> 3) {
            needed++;
        }
        if (bits == 0 && needed > 0) {
            reserve(groupCount);
            Arrays.fill(stored, 0, groupCount, base);
        }
        bits = needed;
        base = min >= 0 && Long.compareUnsigned(max, mask(bits)) <= 0 ? 0 : min - ((mask(bits) - span) >>> 1);
        started = true;
        widened = true;
    }

    private static long mask(int bits) {
        return bits == 64 ? -1 : (1L << bits) - 1;
    }

    /// Whether the word's packing has changed since the last call.
    boolean takeWidened() {
        boolean result = widened;
        widened = false;
        return result;
    }

    /// Adds `source[start..]` into `packed`, at bit `shift`.
    void pack(long[] source, int start, int count, int shift, long[] packed) {
        long offset = base;
        if (shift == 0) {
            for (int i = 0; i < count; i++) {
                packed[i] = source[start + i] - offset;
            }
        } else {
            for (int i = 0; i < count; i++) {
                packed[i] |= (source[start + i] - offset) << shift;
            }
        }
    }

    long[] stored() {
        return stored;
    }

    /// Keeps the values of the rows that start the groups from `firstGroup` on.
    void store(int[] newRows, int count, int firstGroup) {
        reserve(firstGroup + count);
        for (int i = 0; i < count; i++) {
            stored[firstGroup + i] = values[newRows[i]];
        }
    }

    private void reserve(int groups) {
        if (stored.length < groups) {
            stored = Arrays.copyOf(stored, Math.max(groups, 2 * stored.length));
        }
    }

    /// Whether each row of the batch has the value of its group.
    boolean agrees(int[] groups, int count) {
        long differences = 0;
        for (int i = 0; i < count; i++) {
            differences |= stored[groups[i]] ^ values[i];
        }
        return differences == 0;
    }

    boolean isAlwaysZero() {
        return bits == 0 && base == 0;
    }

    LongVector load(int[] groups, int count, VectorBuffer into) {
        LongVector result = into.longs(count);
        long[] target = result.values();
        if (bits == 0) {
            Arrays.fill(target, 0, count, base);
        } else {
            for (int i = 0; i < count; i++) {
                target[i] = stored[groups[i]];
            }
        }
        result.setBounds(min, max);
        return result;
    }

    void clear() {
        started = false;
        bits = 0;
        base = 0;
    }
}
