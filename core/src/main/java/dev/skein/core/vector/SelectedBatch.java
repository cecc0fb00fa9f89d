package dev.skein.core.vector;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/// Chosen rows of another batch. Selections compose, so a column is gathered once, straight from its source.
public final class SelectedBatch extends RowsBatch {
    private Batch input = Batch.of(0);

    /// Stands for `rows[0..count)` of `input`, in that order. Neither is copied.
    public SelectedBatch select(Batch input, int[] rows, int count) {
        this.input = input;
        rows(rows, count);
        return this;
    }

    @Override
    protected Vector read(int column, int @Nullable [] rows, int start, int count, VectorBuffer into) {
        return input.gather(column, requireNonNull(rows), count, into);
    }
}
