package dev.skein.operators.sort;

import dev.skein.core.plan.Expr;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Rows;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.Concatenation;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.exchange.spool.SpoolWriter;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Sink;
import dev.skein.operators.kernel.Predicate;
import dev.skein.operators.stream.Filter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One task's candidates for a top-N. When they have doubled it keeps the best, and from then on rejects rows by their
/// first key alone, before their other columns are fetched.
final class TopRows implements Sink.Writer {
    private static final int MIN_SURPLUS = 1024;

    private final PlanNode.Sort node;
    private final OperatorContext context;
    private final Spool spool;
    private final List<Page> written = new ArrayList<>();
    private final SpoolWriter writer;
    private final VectorBuffer[] scratch = VectorBuffer.array(2);
    private final PageBatch kept = new PageBatch();
    private @Nullable Filter threshold;
    private long rowCount;

    /// All tasks write through the one `spool`, so that a dictionary code means the same in all their pages.
    TopRows(PlanNode.Sort node, Spool spool, OperatorContext context) {
        this.node = node;
        this.context = context;
        this.spool = spool;
        this.writer = spool.newWriter((_, page) -> written.add(page));
    }

    @Override
    public void accept(long morsel, Batch batch) {
        Batch candidates = threshold == null ? batch : threshold.push(batch);
        if (candidates != null) {
            writer.append(0, candidates);
            rowCount += candidates.rowCount();
            if (rowCount >= node.limit() + Math.max(node.limit(), MIN_SURPLUS)) {
                keepBest();
            }
        }
    }

    /// Hands the candidates over.
    List<Page> pages() {
        writer.flush();
        List<Page> pages = List.copyOf(written);
        written.clear();
        return pages;
    }

    private void keepBest() {
        Concatenation all = new Concatenation(pages(), context.account());
        for (int page = 0; page < all.pages().size(); page++) {
            all.move(page, scratch);
        }
        try (Page page = all.target()) {
            int limit = (int) node.limit();
            int[] rows = new int[page.rowCount()];
            Rows.sequence(0, rows.length, rows);
            new RowSorter(page, node.keys(), context.cancellation()).sort(rows, rows.length, limit);
            int[] window = new int[context.batchRows()];
            for (int start = 0; start < limit; start += window.length) {
                int count = Math.min(window.length, limit - start);
                System.arraycopy(rows, start, window, 0, count);
                writer.append(0, kept.rows(page, window, count));
            }
            rowCount = limit;
            Value last = kept.range(page, rows[limit - 1], 1)
                    .column(node.keys().getFirst().column())
                    .value(0);
            // A tie in the first key counts only while another key could decide.
            List<SortKey> first = node.keys().subList(0, 1);
            Expr mayBeat = RowOrder.before(
                    first, spool.types(), List.of(last), node.keys().size() > 1);
            threshold = new Filter(
                    Predicate.compile(List.of(mayBeat), context.options()).newSelector());
        }
    }
}
