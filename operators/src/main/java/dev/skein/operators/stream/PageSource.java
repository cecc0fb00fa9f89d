package dev.skein.operators.stream;

import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.operators.Source;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads pages without consuming them: `limit` rows at most, after skipping `offset`.
public final class PageSource implements Source {
    private static final int MORSEL_PAGES = 16;

    private record Slice(Page page, int start, int count) {}

    private final List<Slice> slices = new ArrayList<>();

    public PageSource(List<Page> pages, long offset, long limit) {
        long toSkip = offset;
        long toTake = limit;
        for (Page page : pages) {
            int start = (int) Math.min(toSkip, page.rowCount());
            int count = (int) Math.min(toTake, page.rowCount() - start);
            toSkip -= start;
            toTake -= count;
            if (count > 0) {
                slices.add(new Slice(page, start, count));
            }
        }
    }

    public static PageSource of(Spool spool) {
        return new PageSource(spool.pages(), 0, Long.MAX_VALUE);
    }

    @Override
    public long morselCount() {
        return Math.ceilDiv(slices.size(), MORSEL_PAGES);
    }

    @Override
    public Reader newReader() {
        return new Reader() {
            private final PageBatch batch = new PageBatch();
            private Iterator<Slice> remaining = List.<Slice>of().iterator();

            @Override
            public void open(long morsel) {
                int first = (int) morsel * MORSEL_PAGES;
                remaining = slices.subList(first, Math.min(slices.size(), first + MORSEL_PAGES))
                        .iterator();
            }

            @Override
            public @Nullable Batch next() {
                if (!remaining.hasNext()) {
                    return null;
                }
                Slice slice = remaining.next();
                return batch.range(slice.page, slice.start, slice.count);
            }
        };
    }
}
