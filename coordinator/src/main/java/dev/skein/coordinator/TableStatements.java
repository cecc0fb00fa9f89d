package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.TableSpec;
import dev.skein.core.type.Field;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.operators.table.BlockWriter;
import dev.skein.operators.table.MemoryTable;
import dev.skein.operators.table.MemoryTables;
import dev.skein.planner.PlannedQuery;
import dev.skein.planner.Planner;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.TableDefinition;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Creates, fills and drops a session's tables. A statement builds a new version aside, and puts it in place only once
/// nothing can fail.
final class TableStatements {
    private final MemoryTables memory;
    private final Query query;
    private final SessionTables tables;
    private final SessionCatalog catalog;
    private final Planner planner;
    private final boolean optimize;
    private final Function<PlannedQuery, Rows> run;

    TableStatements(
            MemoryTables memory,
            Query query,
            SessionCatalog catalog,
            Planner planner,
            Function<PlannedQuery, Rows> run) {
        this.memory = memory;
        this.query = query;
        this.tables = query.session().tables();
        this.catalog = catalog;
        this.planner = planner;
        this.optimize = query.session().settings().optimizer();
        this.run = run;
    }

    Rows create(Statement.CreateTable create) {
        if (catalog.mayCreate("table", create.name(), create.creation())) {
            List<Field> columns = planner.columns(create.definition());
            tables.put(new SessionTables.Entry(memory.hold(create.name(), columns, List.of()), create.definition()));
        }
        return Rows.NONE;
    }

    Rows create(Statement.CreateTableAs create) {
        if (!catalog.mayCreate("table", create.name(), create.creation())) {
            return Rows.NONE;
        }
        MemoryTable rows = collect(create.name(), query.planning(() -> planner.plan(create, optimize)));
        tables.put(new SessionTables.Entry(rows, TableDefinition.NONE));
        return Rows.ofCount(rows.rowCount());
    }

    Rows insert(Statement.Insert insert) {
        SessionTables.Entry table = catalog.sessionTable(insert.table());
        if (table == null) {
            throw notInSession(insert.table());
        }
        TableSpec spec = table.rows().spec();
        PlannedQuery planned = query.planning(() -> planner.plan(insert, spec.columns(), table.definition(), optimize));
        try (MemoryTable added = collect(spec.name(), planned)) {
            new Constraints(table, added, catalog, this::firstRow).check();
            tables.put(new SessionTables.Entry(table.rows().followedBy(added), table.definition()));
            return Rows.ofCount(added.rowCount());
        }
    }

    Rows drop(Statement.DropTable drop) {
        if (!tables.remove(drop.name()) && (!drop.ifExists() || catalog.has(drop.name()))) {
            throw notInSession(drop.name());
        }
        return Rows.NONE;
    }

    private MemoryTable collect(String name, PlannedQuery planned) {
        Rows rows = run.apply(planned);
        try (BlockWriter writer = memory.newWriter(rows.columns())) {
            for (Batch batch = rows.next().get();
                    batch != null;
                    batch = rows.next().get()) {
                writer.append(batch);
            }
            query.cancellation().check();
            return memory.hold(name, rows.columns(), writer.finish());
        } finally {
            rows.release().run();
        }
    }

    /// The first value of a query, or null if it has no rows.
    private @Nullable Value firstRow(dev.skein.planner.syntax.Query probe) {
        Rows rows = run.apply(query.planning(() -> planner.plan(probe, true)));
        try {
            Batch batch = rows.next().get();
            return batch == null ? null : batch.column(0).value(0);
        } finally {
            rows.release().run();
        }
    }

    private SkeinException notInSession(String name) {
        if (catalog.view(name) != null) {
            return new SkeinException(ErrorCode.BINDER, Names.quote(name) + " is a view, not a table");
        }
        return catalog.has(name)
                ? new SkeinException(ErrorCode.NOT_ALLOWED, "The table " + Names.quote(name) + " is read-only")
                : new SkeinException(
                        ErrorCode.BINDER,
                        ("Unknown table " + Names.quote(name) + ". " + Names.suggest(name, tables.names())).strip());
    }
}
