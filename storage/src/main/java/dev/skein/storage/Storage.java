package dev.skein.storage;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.TableSpec;
import java.nio.file.Path;
import java.util.List;

/// Opens tables, and owns the caches behind them. Thread-safe.
public final class Storage implements AutoCloseable {
    public Storage(MemoryBudget budget, long cacheBytes) {}

    /// The table that the files hold now.
    public Table open(String name, List<Path> files) {
        throw new SkeinException(ErrorCode.UNSUPPORTED, "Reading Parquet");
    }

    /// The table that a query was planned for. Fails with IO if a file is no longer that version.
    public Table open(TableSpec spec) {
        throw new SkeinException(ErrorCode.UNSUPPORTED, "Reading Parquet");
    }

    @Override
    public void close() {}
}
