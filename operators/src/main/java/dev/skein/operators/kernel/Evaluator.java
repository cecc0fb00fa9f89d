package dev.skein.operators.kernel;

import dev.skein.core.vector.Batch;

/// One thread's instance of a [Program].
public interface Evaluator {
    /// The expressions' values for the rows of `input`. Each is computed, and may fail, when it is first asked for.
    /// The result is valid until the next call, and no longer than `input`.
    Batch evaluate(Batch input);
}
