package dev.skein.operators;

import dev.skein.core.vector.Batch;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// Where a pipeline's rows come from, cut into morsels that tasks read independently. Thread-safe.
public interface Source {
    /// The morsels' order is the order of the rows.
    long morselCount();

    Reader newReader();

    default Sharing sharing() {
        return new Sharing.Private();
    }

    /// How the workers of a query divide a source's morsels.
    sealed interface Sharing {
        /// Each has a source of its own, and reads all of it.
        record Private() implements Sharing {}

        /// All have the same source, and take turns.
        record Dealt() implements Sharing {}

        /// All have the same source, node `id`, and a morsel goes to the worker that its affinity draws it to.
        record Placed(int id, IntToLongFunction affinity) implements Sharing {}
    }

    /// One task's cursor.
    interface Reader extends AutoCloseable {
        void open(long morsel);

        /// The morsel's next batch, or null at its end. An empty batch marks a pause in long work.
        @Nullable
        Batch next();

        @Override
        default void close() {}
    }
}
