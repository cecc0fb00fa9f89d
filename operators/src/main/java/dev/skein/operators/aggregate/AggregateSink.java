package dev.skein.operators.aggregate;

import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.Spool;
import dev.skein.exchange.spool.SpoolWriter;
import dev.skein.functions.aggregate.Grouping;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Sink;
import dev.skein.operators.Source;
import dev.skein.operators.Step;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/// The first half of one round: each task's partial groups, on their way to the spool.
public final class AggregateSink implements Sink {
    /// So few groups are merged sooner by one task than they are partitioned.
    private static final int UNPARTITIONED_GROUPS = 1 << 13;

    /// For groups that have outgrown a table: enough partitions for each to stay in the CPU's cache for long.
    private static final int MANY_PARTITION_BITS = 8;

    private static final int FEW_GROUPS = 1 << 19;
    private static final int FEW_PARTITION_BITS = 5;

    /// Up to here, functions such as `first` and `list` see the rows in the source's order.
    private static final int ORDERED_MORSELS = 32;

    private final Grouping grouping;
    private final OperatorContext context;
    private final List<Integer> keys;
    private final int bits;
    private final Spool spool;
    private final boolean local;
    private final List<Local> locals = new CopyOnWriteArrayList<>();

    private AggregateSink(
            Grouping grouping, List<Integer> keys, int bits, Spool spool, boolean local, OperatorContext context) {
        this.grouping = grouping;
        this.keys = keys;
        this.bits = bits;
        this.spool = spool;
        this.local = local;
        this.context = context;
    }

    /// For groups that [#source] merges in this process.
    public static AggregateSink local(Grouping grouping, OperatorContext context) {
        Spool spool = context.newSpool(grouping.types());
        return new AggregateSink(grouping, grouping.keyColumns(), MANY_PARTITION_BITS, spool, true, context);
    }

    /// For groups that go to an exchange, partitioned by `bits` bits of the hash of the output columns `keys`.
    public static AggregateSink partial(
            Grouping grouping, List<Integer> keys, int bits, Spool exchange, OperatorContext context) {
        return new AggregateSink(grouping, keys, bits, exchange, false, context);
    }

    @Override
    public boolean wantsOneTask(long morsels) {
        return morsels <= ORDERED_MORSELS
                && grouping.feeds().stream().anyMatch(feed -> feed.state().showsOrder());
    }

    @Override
    public Writer newWriter() {
        Local writer = new Local();
        locals.add(writer);
        return writer;
    }

    @Override
    public List<Supplier<Step>> finishingSteps() {
        List<Local> all = List.copyOf(locals);
        locals.clear();
        long groups = all.stream().mapToLong(task -> task.table.size()).sum();
        if (!local || spool.rowCount() > 0 || groups > FEW_GROUPS) {
            return List.of(
                    () -> new Step(all.size(), () -> unit -> all.get(unit).finish(bits)));
        }
        return List.of(() -> groups <= UNPARTITIONED_GROUPS
                ? new Step(1, () -> _ -> all.forEach(task -> task.finish(0)))
                : new Step(all.size(), () -> unit -> all.get(unit).finish(FEW_PARTITION_BITS)));
    }

    /// The merged groups, once the sink has finished.
    public Source source() {
        return new MergeSource(grouping.merger(), spool, context);
    }

    private final class Local implements Writer {
        private final GroupTable table = new GroupTable(grouping, context);
        private final Partitioner partitioner = new Partitioner(keys, context);
        private final SpoolWriter writer = spool.newWriter();

        @Override
        public void accept(long morsel, Batch batch) {
            table.add(batch);
            if (table.isOutOfMemory() || table.isOutOfCache()) {
                partitioner.divide(table, bits, writer);
            }
        }

        void finish(int partitionBits) {
            partitioner.divide(table, partitionBits, writer);
            table.release();
        }
    }
}
