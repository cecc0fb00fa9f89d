package dev.skein.operators.join;

import dev.skein.core.type.Type;
import dev.skein.core.vector.LazyBatch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.List;

/// The missing side of an outer join's rows.
final class NullBatch extends LazyBatch {
    private final List<Type> types;

    NullBatch(List<Type> types) {
        this.types = types;
    }

    NullBatch rows(int count) {
        reset(count);
        return this;
    }

    @Override
    protected Vector fetch(int column, VectorBuffer into) {
        return into.allNull(types.get(column).layout(), rowCount());
    }

    @Override
    protected Vector fetch(int column, int[] rows, int count, VectorBuffer into) {
        return into.allNull(types.get(column).layout(), count);
    }
}
