package dev.skein.operators.stream;

import dev.skein.core.plan.PlanNode;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.SelectedBatch;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.exchange.spool.SpoolWriter;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Sink;
import dev.skein.operators.Source;
import dev.skein.operators.aggregate.SeenRows;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The rows of one run of a recursion. Each round fills a [#newSink], and is then ended by [#advance].
public final class Fixpoint {
    private final PlanNode.Recursion node;
    private final OperatorContext context;
    private final @Nullable SeenRows seen;
    private final Spool result;

    /// Gathers the rows of short rounds into full pages.
    private final SpoolWriter collector;

    private final PageBatch batch = new PageBatch();
    private final Spool round;
    private List<Page> working = List.of();
    private long rowCount;

    public Fixpoint(PlanNode.Recursion node, OperatorContext context) {
        this.node = node;
        this.context = context;
        this.seen = node.distinct() ? new SeenRows(node.types(), context.account()) : null;
        this.result = context.newSpool(node.types());
        this.collector = result.newWriter();
        this.round = context.newSpool(node.types());
    }

    public Sink newSink() {
        return seen == null ? new SpoolSink(round) : new NewRowsSink(round, seen);
    }

    /// Makes the round's rows the working table. False if no further round is needed.
    public boolean advance() {
        working.forEach(Page::close);
        rowCount += round.rowCount();
        working = round.takeAll();
        for (Page page : working) {
            if (2 * page.rowCount() > context.batchRows()) {
                collector.flush();
                result.add(0, page.retain());
            } else {
                collector.append(0, batch.all(page));
            }
        }
        return !working.isEmpty() && rowCount < node.enough();
    }

    public Source workingTable() {
        return new PageSource(working, 0, Long.MAX_VALUE);
    }

    /// All rows, round by round, once the last round has ended.
    public Source result() {
        collector.flush();
        return PageSource.of(result);
    }

    private static final class NewRowsSink extends SpoolSink {
        private final SeenRows seen;

        NewRowsSink(Spool spool, SeenRows seen) {
            super(spool);
            this.seen = seen;
        }

        @Override
        public Writer newWriter() {
            return new Appender() {
                private final int[] rows = new int[Batch.MAX_ROWS];
                private final SelectedBatch unseen = new SelectedBatch();

                @Override
                public void accept(long morsel, Batch batch) {
                    // Fetches the columns before it takes the lock.
                    IntStream.range(0, spool().types().size()).forEach(batch::column);
                    int count;
                    synchronized (seen) {
                        count = seen.add(batch, rows);
                    }
                    if (count > 0) {
                        super.accept(morsel, unseen.select(batch, rows, count));
                    }
                }
            };
        }
    }
}
