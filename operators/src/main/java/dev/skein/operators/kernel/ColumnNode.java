package dev.skein.operators.kernel;

import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;

/// Passes a column through, and leaves it unfetched for as long as its batch does.
final class ColumnNode extends Node {
    private final int index;

    ColumnNode(Scope scope, Term term, int index) {
        super(scope, term);
        this.index = index;
    }

    @Override
    Vector compute(int count) {
        return scope.batch().column(index);
    }

    @Override
    Vector gather(int[] rows, int count, VectorBuffer into) {
        return scope.batch().gather(index, rows, count, into);
    }

    @Override
    String describe() {
        return "column " + index;
    }
}
