package dev.skein.coordinator.files;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The tables of the `--data` folder, as one statement finds them: each `NAME.parquet` and each folder `NAME/`.
public final class DataFolder {
    private final FileFinder finder;
    private final SortedMap<String, List<Path>> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public DataFolder(@Nullable Path folder, FileFinder finder) {
        this.finder = finder;
        for (Path entry : folder == null ? List.<Path>of() : finder.list(folder)) {
            String name = tableName(entry);
            if (name != null) {
                entries.computeIfAbsent(name, _ -> new ArrayList<>()).add(entry);
            }
        }
    }

    /// CSV and JSON files are left out, since they cannot be read.
    public List<String> tableNames() {
        return entries.keySet().stream()
                .filter(name -> !readable(name).isEmpty())
                .toList();
    }

    /// The files of a table, whose name may be in any case; none if there is no such table.
    public List<Path> files(String name) {
        List<Path> all = entries.get(name);
        if (all == null) {
            return List.of();
        }
        List<Path> readable = readable(name);
        if (readable.size() > 1) {
            throw new SkeinException(
                    ErrorCode.BINDER,
                    "The table name \"%s\" is ambiguous: the data folder holds both \"%s\" and \"%s\""
                            .formatted(name, FileFinder.name(readable.get(0)), FileFinder.name(readable.get(1))));
        }
        return finder.tableAt(readable.isEmpty() ? all.getFirst() : readable.getFirst());
    }

    private List<Path> readable(String name) {
        return entries.getOrDefault(name, List.of()).stream()
                .filter(entry -> !FileFinder.hasTextName(entry))
                .sorted()
                .toList();
    }

    private static @Nullable String tableName(Path entry) {
        String name = FileFinder.name(entry);
        if (name.startsWith(".")) {
            return null;
        }
        if (FileFinder.hasParquetName(entry) || FileFinder.hasTextName(entry)) {
            return name.substring(0, name.lastIndexOf('.'));
        }
        return !FileFinder.isHidden(entry) && Files.isDirectory(entry) ? name : null;
    }
}
