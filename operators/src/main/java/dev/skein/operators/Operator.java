package dev.skein.operators;

import dev.skein.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/// One task's instance of a streaming operator. It is pushed a batch, and then drained before it is pushed the next,
/// so the task can pause between any two batches however many one input gives.
public interface Operator {
    /// Returns the first output for `input`, which is not empty and stays valid until the operator is drained. Null
    /// means that it is drained, and an empty batch marks a pause in long work.
    @Nullable
    Batch push(Batch input);

    /// The next output for the last input.
    default @Nullable Batch next() {
        return null;
    }
}
