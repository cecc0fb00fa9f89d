package dev.skein.operators;

import dev.skein.core.Cancellation;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Type;
import dev.skein.exchange.spool.Spool;
import java.util.List;

/// What one operator of one query is given.
///
/// @param heapAllowance how much heap one task's working set should stay within
public record OperatorContext(
        ExecutionOptions options,
        MemoryAccount account,
        Cancellation cancellation,
        long heapAllowance,
        boolean tinyShards) {
    /// Into how many shards a small input is cut when they are to be tiny.
    public static final int TINY_SHARDS = 16;

    public int batchRows() {
        return options.batchRows();
    }

    public Spool newSpool(List<Type> types) {
        return new Spool(types, batchRows(), account);
    }
}
