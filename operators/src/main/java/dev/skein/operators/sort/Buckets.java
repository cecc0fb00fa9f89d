package dev.skein.operators.sort;

import dev.skein.core.memory.Block;
import dev.skein.core.memory.Memory;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.vector.Rows;
import dev.skein.operators.Step;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/// A sample sort's first half: divides a page's rows, in parallel, into ranges of the sort order that tasks then sort
/// on their own. Ties are broken by row number, so the buckets are even however many keys are equal.
final class Buckets {
    private static final int BUCKET_ROWS = 1 << 15;
    private static final int MAX_BUCKETS = 1 << 12;
    private static final int SAMPLES_PER_BUCKET = 16;
    private static final int MIN_UNIT_ROWS = 1 << 16;
    private static final int MAX_UNITS = 1 << 10;

    private final int rowCount;
    private final Supplier<RowSorter> sorters;
    private final int[] splitters;
    private final long[] splitterWords;
    private final int unitRows;
    /// By unit and bucket: first the number of rows, then where the next one goes.
    private final int[][] cursors;

    private final int[] starts;
    private final Block bucketOfRow;
    private final Block rowsByBucket;

    Buckets(int rowCount, Supplier<RowSorter> sorters, MemoryAccount account) {
        int count = Math.clamp(rowCount / BUCKET_ROWS, 1, MAX_BUCKETS);
        this.rowCount = rowCount;
        this.sorters = sorters;
        this.splitters = new int[count - 1];
        this.splitterWords = new long[count - 1];
        this.unitRows = Math.max(MIN_UNIT_ROWS, Math.ceilDiv(rowCount, MAX_UNITS));
        this.cursors = new int[count == 1 ? 0 : Math.ceilDiv(rowCount, unitRows)][count];
        this.starts = new int[count + 1];
        this.bucketOfRow = account.allocate(count == 1 ? 0 : 2L * rowCount);
        this.rowsByBucket = account.allocate(count == 1 ? 0 : 4L * rowCount);
        starts[count] = rowCount;
    }

    private void chooseSplitters(int samples) {
        int[] sample = new SplittableRandom(rowCount).ints(samples, 0, rowCount).toArray();
        Arrays.sort(sample);
        RowSorter sorter = sorters.get();
        sorter.sort(sample, samples, samples);
        for (int index = 0; index < splitters.length; index++) {
            splitters[index] = sample[(index + 1) * SAMPLES_PER_BUCKET];
            splitterWords[index] = sorter.firstWord(splitters[index]);
        }
    }

    /// The page must be complete by now.
    Step classify() {
        if (count() > 1) {
            chooseSplitters(count() * SAMPLES_PER_BUCKET);
        }
        return new Step(cursors.length, () -> {
            RowSorter sorter = sorters.get();
            return unit -> {
                for (int row = unit * unitRows; row < endRow(unit); row++) {
                    int bucket = bucketOf(row, sorter);
                    Memory.putShort(bucketOfRow.address() + 2L * row, (short) bucket);
                    cursors[unit][bucket]++;
                }
            };
        });
    }

    private int endRow(int unit) {
        return (int) Math.min(rowCount, (unit + 1L) * unitRows);
    }

    private int bucketOf(int row, RowSorter sorter) {
        long word = sorter.firstWord(row);
        int low = 0;
        int high = splitters.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = word == splitterWords[middle]
                    ? sorter.compare(row, splitters[middle])
                    : Long.compareUnsigned(word, splitterWords[middle]);
            high = order < 0 ? middle : high;
            low = order < 0 ? low : middle + 1;
        }
        return low;
    }

    Step distribute() {
        int next = 0;
        for (int bucket = 0; bucket < count(); bucket++) {
            starts[bucket] = next;
            for (int[] unit : cursors) {
                int count = unit[bucket];
                unit[bucket] = next;
                next += count;
            }
        }
        return new Step(cursors.length, () -> unit -> {
            for (int row = unit * unitRows; row < endRow(unit); row++) {
                int bucket = Memory.getShort(bucketOfRow.address() + 2L * row);
                Memory.putInt(rowsByBucket.address() + 4L * cursors[unit][bucket]++, row);
            }
        });
    }

    int count() {
        return starts.length - 1;
    }

    /// How many rows come before a bucket.
    int start(int bucket) {
        return starts[bucket];
    }

    /// A bucket's rows in ascending order.
    int[] rows(int bucket) {
        int[] rows = new int[starts[bucket + 1] - starts[bucket]];
        if (count() == 1) {
            Rows.sequence(0, rows.length, rows);
        } else {
            Memory.read(rowsByBucket.address() + 4L * starts[bucket], rows, 0, rows.length);
        }
        return rows;
    }
}
