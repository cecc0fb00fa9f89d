package dev.skein.core.vector;

/// Chosen rows of another batch. Selections compose, so a column is gathered once, straight from its source.
public final class SelectedBatch extends LazyBatch {
    private Batch input = Batch.of(0);
    private int[] selection = {};
    private int[] composed = {};

    /// Stands for `rows[0..count)` of `input`, in that order. Neither is copied.
    public SelectedBatch select(Batch input, int[] rows, int count) {
        this.input = input;
        this.selection = rows;
        reset(count);
        return this;
    }

    @Override
    protected Vector fetch(int column, VectorBuffer into) {
        return input.gather(column, selection, rowCount(), into);
    }

    @Override
    protected Vector fetch(int column, int[] rows, int count, VectorBuffer into) {
        if (composed.length < count) {
            composed = new int[Vector.capacityFor(count)];
        }
        int[] source = selection;
        int[] target = composed;
        for (int i = 0; i < count; i++) {
            target[i] = source[rows[i]];
        }
        return input.gather(column, target, count, into);
    }
}
