package dev.skein.operators.aggregate;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Hashes;
import dev.skein.exchange.spool.SpoolWriter;
import dev.skein.operators.OperatorContext;
import java.util.Arrays;

/// Empties a [GroupTable] into the partitions of a spool. Each level of partitioning uses the next bits of the hash.
final class Partitioner {
    private static final int BITS = 6;
    private static final int PARTITIONS = 1 << BITS;
    static final int LEVELS = 64 / BITS;

    /// Groups are sorted by partition in slices that stay in the CPU's cache.
    private static final int SLICE = PARTITIONS * Batch.MAX_ROWS * 15 / 16;

    private final OperatorContext context;
    private final Hashes hashes = new Hashes();
    private final long[] words = new long[Batch.MAX_ROWS];
    private final int[] rows = new int[Batch.MAX_ROWS];
    private byte[] partitions = {};
    private int[] sorted = {};

    Partitioner(OperatorContext context) {
        this.context = context;
    }

    /// Writes all groups to partition 0.
    void flushWhole(GroupTable table, SpoolWriter writer) {
        for (int start = 0; start < table.size(); start += context.batchRows()) {
            writer.append(0, table.range(start, Math.min(context.batchRows(), table.size() - start)));
        }
        writer.flush();
        table.clear();
    }

    void flush(GroupTable table, int level, SpoolWriter writer) {
        for (int first = 0; first < table.size(); first += SLICE) {
            context.cancellation().check();
            int[] ends = sortSlice(table, first, Math.min(SLICE, table.size() - first), level);
            int at = 0;
            for (int partition = 0; partition < PARTITIONS; partition++) {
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

    /// Fills `sorted`, and returns where each partition ends in it.
    private int[] sortSlice(GroupTable table, int first, int length, int level) {
        if (sorted.length < length) {
            partitions = new byte[length];
            sorted = new int[length];
        }
        int[] cursors = new int[PARTITIONS];
        for (int at = 0; at < length; at += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, length - at);
            Batch batch = table.range(first + at, count);
            Arrays.fill(words, 0, count, 0);
            for (int key = 0; key < table.keyCount(); key++) {
                hashes.add(batch.column(key), count, words);
            }
            tally(at, count, 64 - BITS * (level + 1), cursors);
        }
        for (int partition = 0, start = 0; partition < PARTITIONS; partition++) {
            int count = cursors[partition];
            cursors[partition] = start;
            start += count;
        }
        place(first, length, cursors);
        return cursors;
    }

    private void tally(int at, int count, int shift, int[] counts) {
        for (int i = 0; i < count; i++) {
            int partition = (int) (words[i] >>> shift) & (PARTITIONS - 1);
            partitions[at + i] = (byte) partition;
            counts[partition]++;
        }
    }

    private void place(int first, int length, int[] cursors) {
        for (int i = 0; i < length; i++) {
            sorted[cursors[partitions[i]]++] = first + i;
        }
    }
}
