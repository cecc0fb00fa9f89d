package dev.skein.operators.window;

import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;

/// Computes one window function for one task.
interface WindowColumn {
    /// The results at `count` positions from `start`.
    Vector compute(int start, int count, VectorBuffer into);
}
