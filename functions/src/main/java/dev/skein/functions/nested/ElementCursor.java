package dev.skein.functions.nested;

import dev.skein.core.type.Layout;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;

/// Goes through the elements of a vector of LISTs or MAPs in order, a batch of them at a time.
public final class ElementCursor {
    private final Elements reader;
    private final VectorBuffer conversion = new VectorBuffer();
    private int[] rows = {};
    private int[] indexes = {};
    private BytesVector lists = conversion.bytes(0);
    private int listCount;
    private int row;
    private int index;
    private int count;

    /// `layout` is that of the elements.
    public ElementCursor(Layout layout) {
        reader = new Elements(layout);
    }

    /// The number of elements in a row, which is 0 if it is NULL.
    public static int length(BytesVector lists, int row) {
        return lists.isNull(row) ? 0 : Nested.count(lists.data(), lists.starts()[row]);
    }

    /// Returns the number of elements in all the rows.
    public long open(Vector vector, int rowCount) {
        lists = conversion.asBytes(vector, rowCount);
        listCount = rowCount;
        row = 0;
        index = 0;
        long total = 0;
        for (int each = 0; each < rowCount; each++) {
            total += length(lists, each);
        }
        return total;
    }

    /// Moves to the next batch of elements, if there is one.
    public boolean next() {
        return next(Batch.MAX_ROWS);
    }

    /// Moves to the next `limit` elements, or to those that are left.
    public boolean next(int limit) {
        if (rows.length < limit) {
            rows = new int[limit];
            indexes = new int[limit];
        }
        count = 0;
        while (row < listCount && count < limit) {
            int length = length(lists, row);
            for (; index < length && count < limit; index++) {
                rows[count] = row;
                indexes[count++] = index;
            }
            if (index == length) {
                row++;
                index = 0;
            }
        }
        return count > 0;
    }

    public BytesVector lists() {
        return lists;
    }

    public int count() {
        return count;
    }

    /// For each element, the row of its list.
    public int[] rows() {
        return rows;
    }

    /// For each element, its place in its list, from 0.
    public int[] indexes() {
        return indexes;
    }

    public Vector elements() {
        return reader.gather(lists, rows, indexes, count);
    }
}
