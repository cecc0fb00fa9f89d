package dev.skein.scheduler;

import java.util.concurrent.CompletableFuture;

/// Work that is done in short turns. Turns never overlap, but may run on different threads.
public interface Task {
    /// Works for about one morsel, and never blocks the thread.
    Outcome run();

    /// Called once after the last turn, also if the task failed, was cancelled or never ran.
    default void close() {}

    sealed interface Outcome {
        Outcome DONE = new Done();
        Outcome MORE = new More();

        record Done() implements Outcome {}

        record More() implements Outcome {}

        /// The task can go on once `until` has completed.
        record Blocked(CompletableFuture<?> until) implements Outcome {}
    }
}
