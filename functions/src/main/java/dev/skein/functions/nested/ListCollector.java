package dev.skein.functions.nested;

import dev.skein.core.type.Layout;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;

/// Gathers elements, which arrive in the order of their rows, into a vector of lists. A row without any gets `[]`.
public final class ListCollector {
    private final Layout layout;
    private final NestedBuilder builder = new NestedBuilder();
    private final VectorBuffer buffer = new VectorBuffer();
    private BytesVector lists = buffer.bytes(0);
    private int rowCount;
    private int current;

    /// `layout` is that of the elements.
    public ListCollector(Layout layout) {
        this.layout = layout;
    }

    public void begin(int count) {
        lists = buffer.bytes(count);
        rowCount = count;
        current = 0;
        builder.beginList(layout);
    }

    /// The builder of a row's list. All earlier rows are then complete.
    public NestedBuilder at(int row) {
        for (; current < row; current++) {
            builder.finish(lists, current);
            builder.beginList(layout);
        }
        return builder;
    }

    /// Adds element `i` to the list of row `rows[i]`.
    public void add(Vector elements, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            at(rows[i]).add(layout, elements, i);
        }
    }

    /// Valid until the next [#begin]. It has no NULLs until the caller gives it some.
    public BytesVector finish() {
        at(rowCount);
        return lists;
    }
}
