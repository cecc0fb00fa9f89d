package dev.skein.operators.kernel;

import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.define.Range;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Computes a [Term] for its scope's batch, when first asked, and owns the memory for that.
abstract class Node {
    private static final MethodHandle COMPUTE = findCompute();

    final Scope scope;
    final Term term;
    final VectorBuffer buffer = new VectorBuffer();
    int uses;

    /// C2 cannot see through a handle in an instance field. Without it, C2 inlines the recursion over the nodes into
    /// every caller, and for as long as that takes it compiles no kernel.
    private final MethodHandle compute = COMPUTE;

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

    /// Computes the node, unless that has been done for this batch.
    final Vector value() {
        if (value == null || computedAt != scope.generation()) {
            value = computeOutOfLine();
            computedAt = scope.generation();
            measured = null;
        }
        return value;
    }

    /// What [#value] last gave.
    final Vector computed() {
        return Objects.requireNonNull(value);
    }

    Vector gather(int[] rows, int count, VectorBuffer into) {
        return value().gather(rows, count, into);
    }

    /// The bounds of a `LongVector`; any range for a `DoubleVector`; null for what a shortcut cannot take.
    @Nullable
    Range bounds() {
        return switch (computed()) {
            case LongVector longs -> measured != null ? measured : typeBounds.intersect(longs.min(), longs.max());
            case DoubleVector _ -> Range.ALL;
            default -> null;
        };
    }

    /// Makes [#bounds] tight, at the price of a pass over the values.
    void measure() {
        if (computed() instanceof LongVector longs && measured == null) {
            measured = Vectors.measure(longs, scope.rowCount());
        }
    }

    /// For a condition: writes the rows where it is TRUE, and returns their number.
    int select(int[] selected) {
        return Vectors.selectTrue((LongVector) value(), scope.rowCount(), selected);
    }

    private Vector computeOutOfLine() {
        try {
            return (Vector) compute.invokeExact(this, scope.rowCount());
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static MethodHandle findCompute() {
        try {
            return MethodHandles.lookup()
                    .findVirtual(Node.class, "compute", MethodType.methodType(Vector.class, int.class));
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("Node.compute is missing", failure);
        }
    }
}
