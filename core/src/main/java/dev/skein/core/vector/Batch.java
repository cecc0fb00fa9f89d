package dev.skein.core.vector;

import dev.skein.core.type.Value;
import java.util.List;
import java.util.stream.IntStream;

/// Some rows, by column. Valid only until its producer moves on to the next batch, and confined to one thread.
///
/// Columns are dense and lazy: a filter or join hands on a view of its input, and a column is fetched, for the
/// surviving rows alone, when something first asks for it.
public interface Batch {
    /// No batch that an operator receives has more rows.
    int MAX_ROWS = 2048;

    int rowCount();

    Vector column(int column);

    /// The given rows of a column, in that order, fetching no others if the column has not been fetched yet.
    default Vector gather(int column, int[] rows, int count, VectorBuffer into) {
        return column(column).gather(rows, count, into);
    }

    /// One row of the first columns, boxed.
    default List<Value> values(int row, int columnCount) {
        return IntStream.range(0, columnCount)
                .mapToObj(column -> column(column).value(row))
                .toList();
    }

    /// A batch of vectors that are already filled.
    static Batch of(int rowCount, Vector... columns) {
        return new Batch() {
            @Override
            public int rowCount() {
                return rowCount;
            }

            @Override
            public Vector column(int column) {
                return columns[column];
            }
        };
    }
}
