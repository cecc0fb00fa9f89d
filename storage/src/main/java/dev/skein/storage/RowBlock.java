package dev.skein.storage;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Value;

/// A row group, or a part of a large one: the unit that is pruned, cached and scanned by one thread. Thread-safe.
public interface RowBlock {
    int MAX_ROWS = 1 << 17;

    int rowCount();

    /// A hash of where the block lies, the same in every process. It decides which worker caches the block.
    long identity();

    /// What is known of a column without reading it.
    Bounds bounds(int column);

    /// Opens a column for the calling thread. Memory that does not go to the cache is charged to `account`.
    Chunk open(int column, MemoryAccount account);

    /// Every non-NULL value lies between `min` and `max` in SQL's order, which are NULL when unknown.
    record Bounds(Value min, Value max, boolean mayHaveNulls, boolean mayHaveValues) {}
}
