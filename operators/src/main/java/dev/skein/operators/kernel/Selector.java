package dev.skein.operators.kernel;

import dev.skein.core.vector.Batch;

/// One thread's instance of a [Predicate].
public interface Selector {
    /// Writes the rows for which the condition is TRUE to `selected`, ascending, and returns their number. The array
    /// has room for all rows of the batch, and what follows the selected ones is arbitrary.
    int select(Batch batch, int[] selected);
}
