package dev.skein.operators.aggregate;

import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.Spool;
import dev.skein.exchange.spool.SpoolWriter;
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

    private final Grouping grouping;
    private final OperatorContext context;
    private final Spool spool;
    private final List<Local> locals = new CopyOnWriteArrayList<>();

    public AggregateSink(Grouping grouping, OperatorContext context) {
        this.grouping = grouping;
        this.context = context;
        this.spool = context.newSpool(grouping.types());
    }

    @Override
    public Writer newWriter() {
        Local local = new Local();
        locals.add(local);
        return local;
    }

    @Override
    public List<Supplier<Step>> finishingSteps() {
        List<Local> all = List.copyOf(locals);
        locals.clear();
        long groups = all.stream().mapToLong(local -> local.table.size()).sum();
        boolean whole = spool.rowCount() == 0 && groups <= UNPARTITIONED_GROUPS;
        return List.of(() -> whole
                ? new Step(1, () -> _ -> all.forEach(local -> local.finish(true)))
                : new Step(all.size(), () -> unit -> all.get(unit).finish(false)));
    }

    /// The merged groups, once the sink has finished.
    public Source source() {
        return new MergeSource(grouping.merger(), spool, context);
    }

    private final class Local implements Writer {
        private final GroupTable table = new GroupTable(grouping, context);
        private final Partitioner partitioner = new Partitioner(context);
        private final SpoolWriter writer = spool.newWriter();

        @Override
        public void accept(long morsel, Batch batch) {
            table.add(batch);
            if (table.isOutOfMemory() || table.isOutOfCache()) {
                partitioner.flush(table, 0, writer);
            }
        }

        void finish(boolean whole) {
            if (whole) {
                partitioner.flushWhole(table, writer);
            } else {
                partitioner.flush(table, 0, writer);
            }
            table.release();
        }
    }
}
