package dev.skein.storage.column;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;

/// Values and their NULLs. `present` is the address of a byte a row, 0 for NULL and 1 otherwise, or [#NO_NULLS].
public record Column(Values values, long present, int rowCount) {
    public static final long NO_NULLS = 0;

    public boolean hasNulls() {
        return present != NO_NULLS;
    }

    public long compactSize() {
        return maskSize() + values.compactSize(rowCount);
    }

    /// A copy in [#compactSize] bytes at `target`.
    public Column compact(long target) {
        try (Scratch scratch = Scratch.borrow()) {
            Values copy = values.compact(rowCount, target + maskSize(), scratch);
            if (!hasNulls()) {
                return new Column(copy, NO_NULLS, rowCount);
            }
            Memory.copy(present, target, rowCount);
            return new Column(copy, target, rowCount);
        }
    }

    private long maskSize() {
        return hasNulls() ? Lanes.align(rowCount) : 0;
    }
}
