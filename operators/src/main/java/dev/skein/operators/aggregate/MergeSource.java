package dev.skein.operators.aggregate;

import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.exchange.spool.SpoolWriter;
import dev.skein.functions.aggregate.Grouping;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Source;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The second half of one round: merges a partition's partial groups and emits them, freeing its pages as it goes.
/// A partition with too many groups for one table is partitioned again.
public final class MergeSource implements Source {
    private record Partition(Spool spool, long number, int level) {}

    private final Grouping merger;
    private final Spool spool;
    private final OperatorContext context;
    private final List<Long> partitions;

    public MergeSource(Grouping merger, Spool spool, OperatorContext context) {
        this.merger = merger;
        this.spool = spool;
        this.context = context;
        this.partitions = spool.rowCount() == 0 ? List.of(0L) : spool.partitions();
    }

    @Override
    public long morselCount() {
        return partitions.size();
    }

    @Override
    public Reader newReader() {
        return new Merger();
    }

    private final class Merger implements Reader {
        private final GroupTable table = new GroupTable(merger, context);
        private final Partitioner partitioner = new Partitioner(merger.keyColumns(), context);
        private final PageBatch input = new PageBatch();
        private final Deque<Partition> pending = new ArrayDeque<>();
        private @Nullable Spool overflow;
        private @Nullable SpoolWriter overflowWriter;
        private boolean merged;
        private int emitted;

        @Override
        public void open(long morsel) {
            pending.push(new Partition(spool, partitions.get((int) morsel), 0));
        }

        @Override
        public @Nullable Batch next() {
            if (merged && emitted < table.size()) {
                int count = Math.min(context.batchRows(), table.size() - emitted);
                emitted += count;
                return table.range(emitted - count, count);
            }
            if (merged) {
                table.clear();
                merged = false;
                emitted = 0;
            }
            Partition partition = pending.peek();
            if (partition == null) {
                return null;
            }
            Spool.Taken taken = partition.spool.take(partition.number, partition.number);
            if (taken == null) {
                finish(pending.pop());
            } else {
                merge(taken.page(), partition.level + 1);
            }
            return Batch.of(0);
        }

        private void merge(Page page, int nextLevel) {
            try (page) {
                table.add(input.all(page));
            }
            if (table.isOutOfMemory() && nextLevel < Partitioner.LEVELS) {
                if (overflowWriter == null) {
                    overflow = context.newSpool(merger.types());
                    overflowWriter = overflow.newWriter();
                }
                partitioner.divideAgain(table, nextLevel, overflowWriter);
            }
        }

        private void finish(Partition partition) {
            if (overflow == null || overflowWriter == null) {
                table.addGroupOfNothing();
                merged = true;
                return;
            }
            partitioner.divideAgain(table, partition.level + 1, overflowWriter);
            for (long number : overflow.partitions()) {
                pending.push(new Partition(overflow, number, partition.level + 1));
            }
            overflow = null;
            overflowWriter = null;
        }

        @Override
        public void close() {
            table.release();
        }
    }
}
