package dev.skein.core.vector;

import org.jspecify.annotations.Nullable;

/// A range or a list of the rows of something that can read any of its rows by number.
public abstract class RowsBatch extends LazyBatch {
    private int @Nullable [] selection;
    private int start;
    private int[] composed = {};

    /// Reads `count` rows of a column: those listed in `rows` or, if that is null, those from `start` on.
    protected abstract Vector read(int column, int @Nullable [] rows, int start, int count, VectorBuffer into);

    public final Batch range(int start, int count) {
        this.selection = null;
        this.start = start;
        reset(count);
        return this;
    }

    /// `rows` is not copied.
    public final Batch rows(int[] rows, int count) {
        this.selection = rows;
        reset(count);
        return this;
    }

    @Override
    protected final Vector fetch(int column, VectorBuffer into) {
        return read(column, selection, start, rowCount(), into);
    }

    @Override
    protected final Vector fetch(int column, int[] rows, int count, VectorBuffer into) {
        if (composed.length < count) {
            composed = new int[Vector.capacityFor(count)];
        }
        int[] source = selection;
        int[] target = composed;
        if (source == null) {
            for (int i = 0; i < count; i++) {
                target[i] = start + rows[i];
            }
        } else {
            for (int i = 0; i < count; i++) {
                target[i] = source[rows[i]];
            }
        }
        return read(column, target, 0, count, into);
    }
}
