package dev.skein.functions.nested;

import dev.skein.core.Cancellation;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.LazyBatch;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;

/// The columns of a lambda's body: for each element, itself, its place, and the other arguments at its list's row.
public final class ElementBatch extends LazyBatch {
    private final Elements elements;
    private final VectorBuffer whole = new VectorBuffer();
    private Batch arguments = Batch.of(0);
    private BytesVector lists = whole.bytes(0);
    private int[] rows = {};
    private int[] indexes = {};

    public ElementBatch(Type list) {
        elements = new Elements(list.element().layout());
    }

    public void moveTo(Batch arguments, BytesVector lists, int[] rows, int[] indexes, int count) {
        Cancellation.checkCurrent();
        this.arguments = arguments;
        this.lists = lists;
        this.rows = rows;
        this.indexes = indexes;
        reset(count);
    }

    @Override
    protected Vector fetch(int column, VectorBuffer into) {
        if (column == Expr.Apply.ELEMENT) {
            return elements.gather(lists, rows, indexes, rowCount());
        }
        if (column > Expr.Apply.PLACE) {
            return arguments.column(column - Expr.Apply.PLACE).gather(rows, rowCount(), into);
        }
        LongVector places = into.longs(rowCount());
        for (int i = 0; i < rowCount(); i++) {
            places.values()[i] = indexes[i] + 1L;
        }
        places.setBounds(1, Integer.MAX_VALUE);
        return places;
    }

    @Override
    protected Vector fetch(int column, int[] chosen, int count, VectorBuffer into) {
        return column(column).gather(chosen, count, into);
    }
}
