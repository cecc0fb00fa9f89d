package dev.skein.storage;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.TableSpec;
import dev.skein.storage.cache.ColumnCache;
import dev.skein.storage.file.FileErrors;
import dev.skein.storage.parquet.page.SharedPages;
import dev.skein.storage.table.KnownTables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Opens tables, and owns the caches behind them. Thread-safe.
public final class Storage implements AutoCloseable {
    private final ColumnCache cache;
    private final SharedPages sharedPages;
    private final KnownTables tables;
    private final Map<String, Table> held = new ConcurrentHashMap<>();

    /// The column cache takes at most `cacheBytes` of the budget, and gives way when others need it.
    public Storage(MemoryBudget budget, long cacheBytes) {
        cache = new ColumnCache(budget, cacheBytes);
        sharedPages = new SharedPages(budget);
        tables = new KnownTables(budget, cache, sharedPages);
        budget.setReclaimer(bytes -> cache.reclaim(bytes) || sharedPages.reclaim(bytes));
    }

    private Storage(Storage shared) {
        cache = shared.cache;
        sharedPages = shared.sharedPages;
        tables = shared.tables;
    }

    /// The same files and caches, with other tables in memory. It is not closed.
    public Storage holding(List<Table> inMemory) {
        Storage view = new Storage(this);
        inMemory.forEach(view::hold);
        return view;
    }

    /// The table that the files hold now.
    public Table open(String name, List<Path> files) {
        if (files.isEmpty()) {
            throw new SkeinException(ErrorCode.IO, "Table \"" + name + "\" has no files");
        }
        return tables.open(name, files);
    }

    /// The table that a query was planned for. Fails with IO if a file is no longer that version.
    public Table open(TableSpec spec) {
        if (spec.isInMemory()) {
            Table table = held.get(spec.held());
            if (table == null) {
                throw new SkeinException(ErrorCode.IO, "Table \"" + spec.name() + "\" is no longer held");
            }
            return table;
        }
        List<Path> paths =
                spec.files().stream().map(file -> Path.of(file.path())).toList();
        Table table = open(spec.name(), paths);
        for (int i = 0; i < paths.size(); i++) {
            if (!table.spec().files().get(i).equals(spec.files().get(i))) {
                throw FileErrors.changed(paths.get(i));
            }
        }
        return table;
    }

    /// Lets [#open(TableSpec)] find a table that is in memory, until it is forgotten.
    public void hold(Table table) {
        held.put(table.spec().held(), table);
    }

    public void forget(Table table) {
        held.remove(table.spec().held());
    }

    /// What the column cache holds.
    public long cachedBytes() {
        return cache.used();
    }

    /// Frees the caches. What a chunk still reads is freed when the chunk is closed.
    @Override
    public void close() {
        tables.clear();
        sharedPages.reclaim(Long.MAX_VALUE);
    }
}
