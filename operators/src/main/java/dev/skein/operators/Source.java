package dev.skein.operators;

import dev.skein.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/// Where a pipeline's rows come from, cut into morsels that tasks read independently. Thread-safe.
public interface Source {
    /// The morsels' order is the order of the rows.
    long morselCount();

    Reader newReader();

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
