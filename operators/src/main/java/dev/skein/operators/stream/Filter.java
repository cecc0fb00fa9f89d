package dev.skein.operators.stream;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.SelectedBatch;
import dev.skein.operators.Operator;
import dev.skein.operators.kernel.Selector;
import org.jspecify.annotations.Nullable;

/// Passes on a view of the rows that a selector accepts.
public final class Filter implements Operator {
    private final Selector selector;
    private final int[] rows = new int[Batch.MAX_ROWS];
    private final SelectedBatch output = new SelectedBatch();

    public Filter(Selector selector) {
        this.selector = selector;
    }

    @Override
    public @Nullable Batch push(Batch input) {
        int count = selector.select(input, rows);
        return count == 0 ? null : count == input.rowCount() ? input : output.select(input, rows, count);
    }
}
