package dev.skein.operators.sort;

import dev.skein.core.plan.PlanNode;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.Concatenation;
import dev.skein.exchange.spool.Page;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Source;
import dev.skein.operators.Step;
import dev.skein.operators.stream.SlicedSource;
import dev.skein.operators.stream.SpoolSink;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/// Collects the rows to sort, or each task's best rows for a top-N, and divides them into buckets.
public final class SortSink extends SpoolSink {
    /// Beyond this a task would spend longer keeping its best rows than the full sort takes.
    private static final int MAX_TOP_ROWS = 1 << 17;

    private static final int UNIT_PAGES = 16;

    private final PlanNode.Sort node;
    private final OperatorContext context;
    private final List<TopRows> tops = new CopyOnWriteArrayList<>();
    private Source source = SlicedSource.EMPTY;

    public SortSink(PlanNode.Sort node, OperatorContext context) {
        super(context.newSpool(node.types()));
        this.node = node;
        this.context = context;
    }

    @Override
    public Writer newWriter() {
        if (node.limit() == 0 || node.limit() > MAX_TOP_ROWS || node.keys().isEmpty()) {
            return super.newWriter();
        }
        TopRows top = new TopRows(node, spool(), context);
        tops.add(top);
        return top;
    }

    @Override
    public List<Supplier<Step>> finishingSteps() {
        List<Page> pages = spool().takeAll();
        tops.forEach(top -> pages.addAll(top.pages()));
        if (pages.isEmpty()) {
            return List.of();
        }
        Concatenation rows = new Concatenation(pages, context.account());
        Page page = rows.target();
        Supplier<RowSorter> sorters = () -> new RowSorter(page, node.keys(), context.cancellation());
        Buckets buckets = new Buckets(page.rowCount(), sorters, context.account());
        source = new SortedSource(page, buckets, sorters, node.limit(), context.batchRows());
        return List.of(() -> concatenate(rows), buckets::classify, buckets::distribute);
    }

    static Step concatenate(Concatenation rows) {
        int pages = rows.pages().size();
        return new Step(Math.ceilDiv(pages, UNIT_PAGES), () -> {
            VectorBuffer[] scratch = VectorBuffer.array(2);
            return unit -> {
                for (int page = unit * UNIT_PAGES; page < Math.min(pages, (unit + 1) * UNIT_PAGES); page++) {
                    rows.move(page, scratch);
                }
            };
        });
    }

    /// The sorted rows, once the sink has finished.
    public Source source() {
        return source;
    }
}
