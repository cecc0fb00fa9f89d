package dev.skein.operators.window;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LazyBatch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.operators.Source;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A window's rows in their order, each followed by its results. A morsel is a range of positions.
record WindowSource(WindowRows rows, List<Supplier<WindowColumn>> functions) implements Source {
    private static final int MORSEL_BATCHES = 16;

    @Override
    public long morselCount() {
        return Math.ceilDiv(rows.size(), morselRows());
    }

    private int morselRows() {
        return MORSEL_BATCHES * rows.context.batchRows();
    }

    @Override
    public Reader newReader() {
        return new Cursor(this);
    }

    private static final class Cursor extends LazyBatch implements Reader {
        private final WindowRows rows;
        private final int morselRows;
        private final int inputWidth;
        private final List<WindowColumn> results;
        private final PageBatch input = new PageBatch();
        private final int[] chosen = new int[Batch.MAX_ROWS];
        private int start;
        private int next;
        private int end;

        Cursor(WindowSource source) {
            this.rows = source.rows;
            this.morselRows = source.morselRows();
            this.inputWidth = rows.sorted.page().columnCount();
            this.results = source.functions.stream().map(Supplier::get).toList();
        }

        @Override
        public void open(long morsel) {
            next = (int) (morsel * morselRows);
            end = (int) Math.min(rows.size(), (morsel + 1) * morselRows);
        }

        @Override
        public @Nullable Batch next() {
            int count = Math.min(rows.context.batchRows(), end - next);
            if (count == 0) {
                return null;
            }
            start = next;
            next += count;
            rows.sorted.rows(start, count, chosen);
            input.rows(rows.sorted.page(), chosen, count);
            reset(count);
            return this;
        }

        @Override
        protected Vector fetch(int column, VectorBuffer into) {
            return column < inputWidth
                    ? input.column(column)
                    : results.get(column - inputWidth).compute(start, rowCount(), into);
        }

        @Override
        protected Vector fetch(int column, int[] selected, int count, VectorBuffer into) {
            return column < inputWidth
                    ? input.gather(column, selected, count, into)
                    : column(column).gather(selected, count, into);
        }
    }
}
