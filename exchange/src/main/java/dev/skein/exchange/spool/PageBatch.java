package dev.skein.exchange.spool;

import static java.util.Objects.requireNonNull;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.RowsBatch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import org.jspecify.annotations.Nullable;

/// Some rows of a [Page].
public final class PageBatch extends RowsBatch {
    private @Nullable Page page;

    public Batch all(Page page) {
        return range(page, 0, page.rowCount());
    }

    public Batch range(Page page, int start, int count) {
        this.page = page;
        return range(start, count);
    }

    public Batch rows(Page page, int[] rows, int count) {
        this.page = page;
        return rows(rows, count);
    }

    @Override
    protected Vector read(int column, int @Nullable [] rows, int start, int count, VectorBuffer into) {
        return requireNonNull(page).column(column).read(rows, start, count, into);
    }
}
