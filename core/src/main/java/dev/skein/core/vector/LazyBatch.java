package dev.skein.core.vector;

import java.util.Arrays;

/// A reusable batch that fetches each column at most once for the rows it currently stands for.
public abstract class LazyBatch implements Batch {
    private Vector[] fetched = {};
    private long[] fetchedAt = {};
    private VectorBuffer[] buffers = {};
    private long generation = 1;
    private int rowCount;

    /// Reads all of the batch's rows of a column.
    protected abstract Vector fetch(int column, VectorBuffer into);

    /// Reads some of the batch's rows of a column that has not been fetched.
    protected abstract Vector fetch(int column, int[] rows, int count, VectorBuffer into);

    /// Forgets the fetched columns, because the batch now stands for other rows.
    protected final void reset(int rowCount) {
        this.rowCount = rowCount;
        generation++;
    }

    @Override
    public final int rowCount() {
        return rowCount;
    }

    @Override
    public final Vector column(int column) {
        if (!isFetched(column)) {
            if (column >= buffers.length) {
                grow(Math.max(column + 1, 2 * buffers.length));
            }
            Vector vector = fetch(column, buffers[column]);
            fetched[column] = vector;
            fetchedAt[column] = generation;
        }
        return fetched[column];
    }

    @Override
    public final Vector gather(int column, int[] rows, int count, VectorBuffer into) {
        return isFetched(column) ? fetched[column].gather(rows, count, into) : fetch(column, rows, count, into);
    }

    private boolean isFetched(int column) {
        return column < fetchedAt.length && fetchedAt[column] == generation;
    }

    private void grow(int columns) {
        int known = buffers.length;
        fetched = Arrays.copyOf(fetched, columns);
        fetchedAt = Arrays.copyOf(fetchedAt, columns);
        buffers = Arrays.copyOf(buffers, columns);
        for (int column = known; column < columns; column++) {
            buffers[column] = new VectorBuffer();
        }
    }
}
