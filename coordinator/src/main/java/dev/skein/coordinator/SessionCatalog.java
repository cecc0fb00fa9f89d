package dev.skein.coordinator;

import dev.skein.coordinator.files.DataFolder;
import dev.skein.coordinator.files.FileFinder;
import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.ColumnStatistics;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.TableSpec;
import dev.skein.planner.Catalog;
import dev.skein.planner.SortDefaults;
import dev.skein.planner.TableSource;
import dev.skein.planner.syntax.Macro;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.TableDefinition;
import dev.skein.planner.syntax.View;
import dev.skein.storage.Table;
import dev.skein.worker.Worker;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// What one statement can name. Nothing is remembered between statements, so each sees the files as they are now.
/// It keeps the versions of the session's tables that it has opened until it is closed.
final class SessionCatalog implements Catalog, AutoCloseable {
    private final Coordinator coordinator;
    private final Map<String, View> views;
    private final Session session;
    private final SortDefaults sortDefaults;
    private final SessionTables tables;
    private final Map<String, SessionTables.Entry> opened = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Table> aliases = new HashMap<>();
    private final FileFinder finder;
    private @Nullable DataFolder data;

    SessionCatalog(Coordinator coordinator, Session session, Cancellation cancellation) {
        this.coordinator = coordinator;
        this.views = session.views();
        this.session = session;
        this.sortDefaults = session.sortDefaults();
        this.tables = session.tables();
        this.finder = new FileFinder(coordinator.access(), cancellation);
    }

    @Override
    public @Nullable View view(String name) {
        return aliases.containsKey(name) ? null : views.get(name);
    }

    @Override
    public @Nullable TableSource table(String name) {
        if (aliases.get(name) instanceof Table table) {
            return new StoredTable(table, TableDefinition.NONE, coordinator.localWorker());
        }
        if (sessionTable(name) instanceof SessionTables.Entry table) {
            return new StoredTable(table.rows(), table.definition(), coordinator.localWorker());
        }
        List<Path> files = data().files(name);
        return files.isEmpty() ? null : open(name, files);
    }

    @Override
    public Collection<String> names() {
        Collection<String> names = new TreeSet<>(views.keySet());
        names.addAll(tables.names());
        data().tableNames().stream().filter(name -> !isInSession(name)).forEach(names::add);
        return names;
    }

    @Override
    public TableSource files(List<String> paths) {
        if (coordinator.options().queryOnly()) {
            throw new SkeinException(ErrorCode.NOT_ALLOWED, "With --query-only, a query names tables, not files");
        }
        List<Path> files =
                paths.stream().flatMap(path -> finder.find(path).stream()).toList();
        if (files.isEmpty()) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "The list of files is empty");
        }
        return open(paths.getFirst(), files);
    }

    @Override
    public @Nullable Macro macro(String name, boolean table) {
        return session.macros(table).find(name);
    }

    @Override
    public boolean isWritable(String name) {
        return tables.contains(name);
    }

    @Override
    public Expr.@Nullable Literal setting(String name) {
        return session.setting(Names.key(name));
    }

    @Override
    public SortDefaults sortDefaults() {
        return sortDefaults;
    }

    SessionTables.@Nullable Entry sessionTable(String name) {
        return opened.computeIfAbsent(name, tables::open);
    }

    /// Lets the statement's own queries read a table that is not in the catalog.
    void alias(String name, Table table) {
        aliases.put(name, table);
    }

    boolean has(String name) {
        return isInSession(name) || data().tableNames().stream().anyMatch(name::equalsIgnoreCase);
    }

    private boolean isInSession(String name) {
        return views.containsKey(name) || tables.contains(name);
    }

    /// False if IF NOT EXISTS makes the statement do nothing. `kind` is `table` or `view`. As in DuckDB, only what is
    /// temporary may hide one of the engine's tables.
    boolean mayCreate(String kind, String name, Statement.Creation creation) {
        if (!isInSession(name) && (creation.temporary() || !has(name))) {
            return true;
        }
        String existing = views.containsKey(name) ? "view" : "table";
        if (creation.ifNotExists() || (creation.orReplace() && isInSession(name) && existing.equals(kind))) {
            return creation.orReplace();
        }
        String keyword = kind.toUpperCase(Locale.ROOT);
        String advice = existing.equals(kind) ? "Use CREATE OR REPLACE " + keyword : "Drop it first";
        throw new SkeinException(
                ErrorCode.BINDER,
                "A %s named \"%s\" already exists. %s"
                        .formatted(
                                existing,
                                name,
                                isInSession(name) ? advice : "CREATE TEMP " + keyword + " would hide it"));
    }

    @Override
    public void close() {
        opened.values().forEach(table -> table.rows().close());
        opened.clear();
    }

    private TableSource open(String name, List<Path> files) {
        return new StoredTable(
                coordinator.storage().open(name, files), TableDefinition.NONE, coordinator.localWorker());
    }

    private DataFolder data() {
        if (data == null) {
            data = new DataFolder(coordinator.options().data(), finder);
        }
        return data;
    }

    private record StoredTable(Table table, TableDefinition definition, Worker worker) implements TableSource {
        @Override
        public TableSpec spec() {
            return table.spec();
        }

        @Override
        public long rowCount() {
            return table.rowCount();
        }

        @Override
        public ColumnStatistics statistics(int column) {
            return table.statistics(column);
        }

        @Override
        public double selectivity(Expr condition) {
            return worker.selectivity(table, condition);
        }
    }
}
