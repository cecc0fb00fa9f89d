package dev.skein.functions.define;

import dev.skein.core.vector.BytesVector;

/// The constant of a text test that some batches answer faster as a whole than row by row. It never fails.
public interface BatchTest {
    /// Writes 1 or 0 for each row, NULL rows included; or returns false, and leaves the batch to the method.
    boolean testAll(BytesVector text, int count, long[] truth);
}
