package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.planner.Catalog;
import dev.skein.planner.TableSource;
import dev.skein.planner.algebra.SourceScan;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/// The catalog's views, tables and files, each opened once for the statement.
final class StoredTables {
    private static final Pattern PARQUET = Pattern.compile("\\.(parquet|parq|pq)$");
    private static final Pattern OTHER_FILE = Pattern.compile("\\.(csv|tsv|json|jsonl|ndjson)(\\.gz|\\.zst)?$");

    private final Catalog catalog;
    private final Binding binding;
    private final Map<String, TableSource> tables = new HashMap<>();
    private final Map<List<String>, TableSource> files = new HashMap<>();
    private final Set<String> openViews = new HashSet<>();

    StoredTables(Catalog catalog, Binding binding) {
        this.catalog = catalog;
        this.binding = binding;
    }

    /// `otherNames` are further candidates for a suggestion.
    Scope open(String name, Position position, Supplier<List<String>> otherNames) {
        String key = Names.key(name);
        if (openViews.contains(key)) {
            throw position.bindError("The view " + Names.quote(name) + " depends on itself");
        }
        View view = catalog.view(name);
        if (view != null) {
            return Scope.of(reference(view), name);
        }
        TableSource table = tables.computeIfAbsent(key, _ -> catalog.table(name));
        if (table != null) {
            return scan(table, name);
        }
        if (PARQUET.matcher(key).find() || key.endsWith("*")) {
            String file = name.substring(name.lastIndexOf('/') + 1);
            return files(List.of(name), file.indexOf('.') > 0 ? file.substring(0, file.indexOf('.')) : file);
        }
        if (OTHER_FILE.matcher(key).find()) {
            throw position.unsupported("Reading CSV or JSON", "Convert the file to Parquet");
        }
        List<String> known = new ArrayList<>(otherNames.get());
        known.addAll(catalog.names());
        throw position.error(ErrorCode.BINDER, "Unknown table " + Names.quote(name), Names.suggest(name, known));
    }

    Scope files(List<String> paths, String alias) {
        return scan(files.computeIfAbsent(paths, catalog::files), alias);
    }

    BoundQuery definition(View view) {
        openViews.add(Names.key(view.name()));
        BoundQuery bound = QueryBinder.bind(view.query(), Environment.root(binding));
        openViews.remove(Names.key(view.name()));
        if (view.columns().size() > bound.names().size()) {
            throw Scope.tooManyNames(
                    view.query().position(), view.name(), bound.names().size());
        }
        return bound.renamed(view.columns());
    }

    /// None for a view that is being bound, which would otherwise never end.
    List<Field> columnsOf(View view) {
        if (openViews.contains(Names.key(view.name()))) {
            return List.of();
        }
        StoredTables apart = binding.apart().tables();
        apart.openViews.addAll(openViews);
        return apart.definition(view).fields();
    }

    /// Places in a view are places in the script that created it, so an error names the view that the query named.
    private BoundQuery reference(View view) {
        boolean outermost = openViews.isEmpty();
        try {
            return definition(view);
        } catch (SkeinException e) {
            throw outermost
                    ? new SkeinException(e.code(), "In the view " + Names.quote(view.name()) + ": " + e.getMessage(), e)
                    : e;
        }
    }

    private Scope scan(TableSource table, String alias) {
        return Scope.of(new SourceScan(binding.cluster(), table), table.spec().columns(), alias);
    }
}
