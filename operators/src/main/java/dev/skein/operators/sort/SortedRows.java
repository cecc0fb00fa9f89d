package dev.skein.operators.sort;

import dev.skein.core.memory.Block;
import dev.skein.core.memory.Memory;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.vector.Rows;
import dev.skein.exchange.spool.Concatenation;
import dev.skein.exchange.spool.Page;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Step;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;

/// Rows in one page, and the row at each position of their stable order, for an operator that moves about in it.
public final class SortedRows {
    private final Concatenation parts;
    private final Page page;
    private final List<SortKey> keys;
    private final OperatorContext context;
    private final Block order;

    /// Takes over the pages, of which there is at least one.
    public SortedRows(List<Page> pages, List<SortKey> keys, OperatorContext context) {
        this.parts = new Concatenation(pages, context.account());
        this.page = parts.target();
        this.keys = keys;
        this.context = context;
        this.order = context.account().allocate(keys.isEmpty() ? 0 : 4L * page.rowCount());
    }

    /// What must run before any row is read.
    public List<Supplier<Step>> steps() {
        if (keys.isEmpty()) {
            return List.of(() -> SortSink.concatenate(parts));
        }
        Buckets buckets = new Buckets(size(), this::newSorter, context.account());
        return List.of(() -> SortSink.concatenate(parts), buckets::classify, buckets::distribute, () -> sort(buckets));
    }

    private Step sort(Buckets buckets) {
        return new Step(buckets.count(), () -> {
            RowSorter sorter = newSorter();
            return bucket -> {
                int[] rows = buckets.rows(bucket);
                sorter.sort(rows, rows.length, rows.length);
                Memory.write(order.address() + 4L * buckets.start(bucket), rows, 0, rows.length);
            };
        });
    }

    private RowSorter newSorter() {
        return new RowSorter(page, keys, context.cancellation());
    }

    public Page page() {
        return page;
    }

    public int size() {
        return page.rowCount();
    }

    public int row(int position) {
        return keys.isEmpty() ? position : Memory.getInt(order.address() + 4L * position);
    }

    /// Writes the rows at `count` positions from `start`.
    public void rows(int start, int count, int[] rows) {
        if (keys.isEmpty()) {
            Rows.sequence(start, count, rows);
        } else {
            Memory.read(order.address() + 4L * start, rows, 0, count);
        }
    }

    /// Gives, for two rows, how many leading keys they have equal.
    public IntBinaryOperator newKeyMatcher() {
        return newSorter()::equalKeys;
    }
}
