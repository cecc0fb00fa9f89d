package dev.skein.operators.table;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.TableSpec;
import dev.skein.core.type.Field;
import dev.skein.exchange.spool.Page;
import dev.skein.storage.Storage;
import java.util.List;
import java.util.UUID;

/// Makes the [MemoryTable]s of one process. Closing it frees them all. Thread-safe.
public final class MemoryTables implements AutoCloseable {
    private final Storage storage;
    private final MemoryBudget budget;
    private final MemoryAccount account;

    public MemoryTables(Storage storage, MemoryBudget budget) {
        this.storage = storage;
        this.budget = budget;
        this.account = budget.account("A session's table");
    }

    public BlockWriter newWriter(List<Field> columns) {
        return new BlockWriter(columns.stream().map(Field::type).toList(), budget, account);
    }

    /// A table of `pages`, which it takes over.
    public MemoryTable hold(String name, List<Field> columns, List<Page> pages) {
        TableSpec spec =
                new TableSpec(name, columns, List.of(), UUID.randomUUID().toString());
        MemoryTable table = new MemoryTable(this, spec, pages, budget);
        storage.hold(table);
        return table;
    }

    /// The blocks of a table that the caller holds.
    public List<Page> pagesOf(TableSpec spec) {
        return ((MemoryTable) storage.open(spec)).pages();
    }

    void forget(MemoryTable table) {
        storage.forget(table);
    }

    @Override
    public void close() {
        account.close();
    }
}
