package dev.skein.storage.cache;

import dev.skein.core.memory.Block;
import dev.skein.storage.column.Column;
import org.jspecify.annotations.Nullable;

/// The place of one column of one block of one version of a file: it is the cache's key, its entry, and its memory of
/// when a column that it does not hold was last wanted. Guarded by the cache's lock.
public final class Slot {
    static final long NEVER = 0;

    record Content(Block block, Column column) {}

    @Nullable
    Content content;

    long lastUse = NEVER;
    int pins;
    boolean stale;
}
