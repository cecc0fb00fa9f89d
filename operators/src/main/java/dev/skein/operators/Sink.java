package dev.skein.operators;

import dev.skein.core.vector.Batch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Where a pipeline's rows end up. Thread-safe.
public interface Sink {
    Writer newWriter();

    /// What remains to do after the last morsel. Each step is made only when the one before it is complete.
    default List<Supplier<Step>> finishingSteps() {
        return List.of();
    }

    /// Once false for a morsel, it stays false for that one and all later ones.
    default boolean wants(long morsel) {
        return true;
    }

    /// False for a sink that streams or stops early. Its morsels then begin in ascending order, and none moves to
    /// another worker.
    default boolean takesMorselsInAnyOrder() {
        return true;
    }

    /// Whether one task should read all of a branch of so many morsels, so that its rows arrive in order.
    default boolean wantsOneTask(long morsels) {
        return false;
    }

    /// Called for one morsel at a time, before any of its rows.
    default void beginMorsel(long morsel) {}

    /// Used by one task at a time. Morsels are numbered in the order of their rows, with gaps.
    interface Writer {
        /// `batch` is not empty.
        void accept(long morsel, Batch batch);

        default void endMorsel(long morsel) {}

        /// What to wait for before producing more rows of the morsel, if anything.
        default @Nullable CompletableFuture<?> backPressure(long morsel) {
            return null;
        }
    }
}
