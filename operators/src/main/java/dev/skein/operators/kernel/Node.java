package dev.skein.operators.kernel;

import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.define.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Computes a [Term] for its scope's batch, when first asked, and owns the memory for that.
abstract class Node {
    final Scope scope;
    final Term term;
    final VectorBuffer buffer = new VectorBuffer();
    int uses;

    private final Range typeBounds;
    private @Nullable Vector value;
    private long computedAt = -1;
    private @Nullable Range measured;

    Node(Scope scope, Term term) {
        this.scope = scope;
        this.term = term;
        typeBounds = Range.of(term.type);
    }

    abstract Vector compute(int count);

    /// What the node does, for EXPLAIN.
    abstract String describe();

    /// The nodes that [#describe] refers to.
    List<Node> parts() {
        return List.of();
    }

    final Vector value() {
        if (value == null || !isComputed()) {
            value = compute(scope.rowCount());
            computedAt = scope.generation();
            measured = null;
        }
        return value;
    }

    final boolean isComputed() {
        return computedAt == scope.generation();
    }

    Vector gather(int[] rows, int count, VectorBuffer into) {
        return value().gather(rows, count, into);
    }

    boolean @Nullable [] nulls() {
        return value().nulls();
    }

    /// The bounds of a `LongVector`; any range for a `DoubleVector`; null for what a shortcut cannot take.
    @Nullable
    Range bounds() {
        return switch (value()) {
            case LongVector longs -> measured != null ? measured : typeBounds.intersect(longs.min(), longs.max());
            case DoubleVector _ -> Range.ALL;
            default -> null;
        };
    }

    /// Makes [#bounds] tight, at the price of a pass over the values.
    void measure() {
        if (value() instanceof LongVector longs && measured == null) {
            measured = Vectors.measure(longs, scope.rowCount());
        }
    }

    /// For a condition: writes the rows where it is TRUE, and returns their number.
    int select(int[] selected) {
        return Vectors.selectTrue((LongVector) value(), scope.rowCount(), selected);
    }
}
