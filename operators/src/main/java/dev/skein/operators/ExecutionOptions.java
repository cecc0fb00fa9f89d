package dev.skein.operators;

import dev.skein.core.vector.Batch;

/// Settings that change how a query runs, never what it answers.
///
/// @param batchRows the most rows in a batch, from 1 to [Batch#MAX_ROWS]
/// @param fuseAfterRows how many rows expressions of one shape evaluate, in all queries, before they are fused
/// @param profile whether to time each operator
public record ExecutionOptions(int batchRows, long fuseAfterRows, boolean profile) {
    public static final ExecutionOptions DEFAULT = new ExecutionOptions(Batch.MAX_ROWS, 100_000_000, false);
}
