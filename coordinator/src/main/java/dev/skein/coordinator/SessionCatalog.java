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
import dev.skein.planner.TableSource;
import dev.skein.planner.syntax.View;
import dev.skein.storage.Table;
import dev.skein.worker.Worker;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// What one statement can name. Nothing is remembered between statements, so each sees the files as they are now.
final class SessionCatalog implements Catalog {
    private final Coordinator coordinator;
    private final Map<String, View> views;
    private final FileFinder finder;
    private @Nullable DataFolder data;

    SessionCatalog(Coordinator coordinator, Session session, Cancellation cancellation) {
        this.coordinator = coordinator;
        this.views = session.views();
        this.finder = new FileFinder(coordinator.access(), cancellation);
    }

    @Override
    public @Nullable View view(String name) {
        return views.get(name);
    }

    @Override
    public @Nullable TableSource table(String name) {
        List<Path> files = data().files(name);
        return files.isEmpty() ? null : open(name, files);
    }

    @Override
    public Collection<String> names() {
        Collection<String> names = new TreeSet<>(views.keySet());
        data().tableNames().stream().filter(name -> !views.containsKey(name)).forEach(names::add);
        return names;
    }

    @Override
    public TableSource files(List<String> paths) {
        if (coordinator.options().queryOnly()) {
            throw new SkeinException(ErrorCode.NOT_ALLOWED, "With --query-only, a query names tables, not files");
        }
        List<Path> files = paths.stream().flatMap(path -> finder.find(path).stream()).toList();
        if (files.isEmpty()) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "The list of files is empty");
        }
        return open(paths.getFirst(), files);
    }

    boolean hasTable(String name) {
        return data().tableNames().stream().anyMatch(name::equalsIgnoreCase);
    }

    private TableSource open(String name, List<Path> files) {
        return new StoredTable(coordinator.storage().open(name, files), coordinator.localWorker());
    }

    private DataFolder data() {
        if (data == null) {
            data = new DataFolder(coordinator.options().data(), finder);
        }
        return data;
    }

    private record StoredTable(Table table, Worker worker) implements TableSource {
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
