package dev.skein.operators.stream;

import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.LazyBatch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.nested.ElementCursor;
import dev.skein.functions.nested.Elements;
import dev.skein.operators.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Repeats each row once for each element of its longest list, with the elements in place of the lists. It is its own
/// output batch, and keeps nothing between input batches.
public final class Unnest extends LazyBatch implements Operator {
    private final List<Integer> columns;
    private final List<Elements> readers;
    private final VectorBuffer[] conversions;
    private final BytesVector[] lists;
    private final int[] rows;
    private final int[] indexes;
    private final int[] scratch;
    private Batch input = Batch.of(0);
    private int row;
    private int index;

    /// `types` are those of the output.
    public Unnest(List<Integer> columns, List<Type> types, int batchRows) {
        this.columns = columns;
        readers = columns.stream()
                .map(column -> new Elements(types.get(column).layout()))
                .toList();
        conversions = VectorBuffer.array(columns.size());
        lists = new BytesVector[columns.size()];
        rows = new int[batchRows];
        indexes = new int[batchRows];
        scratch = new int[batchRows];
    }

    @Override
    public @Nullable Batch push(Batch batch) {
        input = batch;
        row = 0;
        index = 0;
        for (int list = 0; list < lists.length; list++) {
            lists[list] = conversions[list].asBytes(batch.column(columns.get(list)), batch.rowCount());
        }
        return next();
    }

    @Override
    public @Nullable Batch next() {
        int count = 0;
        while (row < input.rowCount() && count < rows.length) {
            int longest = 0;
            for (BytesVector list : lists) {
                longest = Math.max(longest, ElementCursor.length(list, row));
            }
            for (; index < longest && count < rows.length; index++) {
                rows[count] = row;
                indexes[count++] = index;
            }
            if (index == longest) {
                row++;
                index = 0;
            }
        }
        reset(count);
        return count == 0 ? null : this;
    }

    @Override
    protected Vector fetch(int column, VectorBuffer into) {
        int list = columns.indexOf(column);
        if (list < 0) {
            return input.column(column).gather(rows, rowCount(), into);
        }
        for (int i = 0; i < rowCount(); i++) {
            scratch[i] = indexes[i] < ElementCursor.length(lists[list], rows[i]) ? indexes[i] : Elements.ABSENT;
        }
        return readers.get(list).gather(lists[list], rows, scratch, rowCount());
    }

    @Override
    protected Vector fetch(int column, int[] chosen, int count, VectorBuffer into) {
        return column(column).gather(chosen, count, into);
    }
}
