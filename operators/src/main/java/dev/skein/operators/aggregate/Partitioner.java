package dev.skein.operators.aggregate;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Hashes;
import dev.skein.exchange.spool.SpoolWriter;
import dev.skein.operators.OperatorContext;
import java.util.List;

/// Empties a [GroupTable] into the partitions of a spool. The first partitioning uses the hash's leading bits, and each
/// further level the next ones.
final class Partitioner {
    private static final int BITS = 6;
    private static final int RESERVED_BITS = 12;
    static final int LEVELS = 1 + (64 - RESERVED_BITS) / BITS;

    /// Groups are sorted by partition in slices that stay in the CPU's cache.
    private static final int SLICE = (Batch.MAX_ROWS * 15 / 16) << BITS;

    private final List<Integer> keys;
    private final OperatorContext context;
    private final Hashes hashes = new Hashes();
    private final long[] words = new long[Batch.MAX_ROWS];
    private final int[] rows = new int[Batch.MAX_ROWS];
    private short[] partitions = {};
    private int[] sorted = {};

    Partitioner(List<Integer> keys, OperatorContext context) {
        this.keys = keys;
        this.context = context;
    }

    /// With no bits, all groups go to partition 0.
    void divide(GroupTable table, int bits, SpoolWriter writer) {
        flush(table, bits, 64 - bits, writer);
    }

    /// For the groups of one partition of the level before.
    void divideAgain(GroupTable table, int level, SpoolWriter writer) {
        flush(table, BITS, 64 - RESERVED_BITS - BITS * level, writer);
    }

    private void flush(GroupTable table, int bits, int shift, SpoolWriter writer) {
        for (int start = 0; bits == 0 && start < table.size(); start += context.batchRows()) {
            writer.append(0, table.range(start, Math.min(context.batchRows(), table.size() - start)));
        }
        for (int first = 0; bits > 0 && first < table.size(); first += SLICE) {
            context.cancellation().check();
            int[] ends = new int[1 << bits];
            sortSlice(table, first, Math.min(SLICE, table.size() - first), shift, ends);
            int at = 0;
            for (int partition = 0; partition < ends.length; partition++) {
                while (at < ends[partition]) {
                    int count = Math.min(context.batchRows(), ends[partition] - at);
                    System.arraycopy(sorted, at, rows, 0, count);
                    writer.append(partition, table.rows(rows, count));
                    at += count;
                }
            }
        }
        writer.flush();
        table.clear();
    }

    /// Fills `sorted`, and leaves in `cursors` where each partition ends in it.
    private void sortSlice(GroupTable table, int first, int length, int shift, int[] cursors) {
        if (sorted.length < length) {
            partitions = new short[length];
            sorted = new int[length];
        }
        for (int at = 0; at < length; at += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, length - at);
            hashes.forPartitioning(table.range(first + at, count), keys, words);
            tally(at, count, shift, cursors);
        }
        for (int partition = 0, start = 0; partition < cursors.length; partition++) {
            int count = cursors[partition];
            cursors[partition] = start;
            start += count;
        }
        place(first, length, cursors);
    }

    private void tally(int at, int count, int shift, int[] counts) {
        for (int i = 0; i < count; i++) {
            int partition = (int) (words[i] >>> shift) & (counts.length - 1);
            partitions[at + i] = (short) partition;
            counts[partition]++;
        }
    }

    private void place(int first, int length, int[] cursors) {
        for (int i = 0; i < length; i++) {
            sorted[cursors[partitions[i]]++] = first + i;
        }
    }
}
