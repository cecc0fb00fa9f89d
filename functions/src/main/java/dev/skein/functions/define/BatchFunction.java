package dev.skein.functions.define;

import dev.skein.core.plan.Expr;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;

/// A function that takes whole vectors, for what a method on scalars cannot do: take any number of arguments of any
/// type, keep buffers, or run kernels on the elements of lists. Each thread has its own. See
/// [Implementation#overBatches].
@FunctionalInterface
public interface BatchFunction {
    /// The columns of `arguments` are the implementation's arguments, NULLs and all. The result is valid until the next
    /// call, and may share memory with them.
    Vector apply(Batch arguments);

    default BatchFunction andThen(BatchFunction next) {
        return arguments -> next.apply(Batch.of(arguments.rowCount(), apply(arguments)));
    }

    @FunctionalInterface
    interface Factory {
        BatchFunction create(Compiler compiler);
    }

    @FunctionalInterface
    interface Compiler {
        /// A function that computes an expression over the columns of its batch.
        BatchFunction compile(Expr expression);
    }
}
