package dev.skein.operators.sort;

import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.operators.Source;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The first `limit` rows in order. A morsel is a bucket, sorted when it is opened, so the first rows flow early.
record SortedSource(Page page, Buckets buckets, Supplier<RowSorter> sorters, long limit, int batchRows)
        implements Source {
    @Override
    public long morselCount() {
        int count = 0;
        while (count < buckets.count() && buckets.start(count) < limit) {
            count++;
        }
        return count;
    }

    @Override
    public Reader newReader() {
        return new Reader() {
            private final RowSorter sorter = sorters.get();
            private final PageBatch batch = new PageBatch();
            private final int[] window = new int[batchRows];
            private int[] rows = {};
            private int position;
            private int end;

            @Override
            public void open(long morsel) {
                rows = buckets.rows((int) morsel);
                position = 0;
                end = (int) Math.min(rows.length, limit - buckets.start((int) morsel));
                sorter.sort(rows, rows.length, end);
            }

            @Override
            public @Nullable Batch next() {
                int count = Math.min(batchRows, end - position);
                System.arraycopy(rows, position, window, 0, count);
                position += count;
                return count == 0 ? null : batch.rows(page, window, count);
            }
        };
    }
}
