package dev.skein.operators.join;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;

/// The `leftWidth` columns of one batch, and then those of another with as many rows.
record JoinedBatch(Batch left, int leftWidth, Batch right) implements Batch {
    @Override
    public int rowCount() {
        return left.rowCount();
    }

    @Override
    public Vector column(int column) {
        return column < leftWidth ? left.column(column) : right.column(column - leftWidth);
    }

    @Override
    public Vector gather(int column, int[] rows, int count, VectorBuffer into) {
        return column < leftWidth
                ? left.gather(column, rows, count, into)
                : right.gather(column - leftWidth, rows, count, into);
    }
}
