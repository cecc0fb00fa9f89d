package dev.skein.operators;

import dev.skein.core.vector.Batch;

/// Settings that change how a query runs, never what it answers.
///
/// @param batchRows the most rows in a batch, from 1 to [Batch#MAX_ROWS]
/// @param fuseAfterRows how many rows an expression evaluates before it is compiled into one fused kernel
/// @param profile whether to time each operator
public record ExecutionOptions(int batchRows, long fuseAfterRows, boolean profile) {
    public static final ExecutionOptions DEFAULT = new ExecutionOptions(Batch.MAX_ROWS, 50_000_000, false);
}
