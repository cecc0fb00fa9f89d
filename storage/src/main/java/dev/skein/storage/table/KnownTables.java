package dev.skein.storage.table;

import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.storage.Table;
import dev.skein.storage.cache.ColumnCache;
import dev.skein.storage.file.FileIdentity;
import dev.skein.storage.parquet.ParquetFile;
import dev.skein.storage.parquet.page.SharedPages;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// Remembers the latest version of each file, and the tables made of them with their statistics, so that opening a
/// known table costs a `stat` of each file. The least recently used are forgotten. Thread-safe.
public final class KnownTables {
    private static final long MAX_FOOTER_WEIGHT = Runtime.getRuntime().maxMemory() / 4;
    private static final int MAX_TABLES = 256;

    private final MemoryBudget budget;
    private final ColumnCache cache;
    private final SharedPages sharedPages;
    private final SequencedMap<Path, CachedFile> files = new LinkedHashMap<>(16, 0.75f, true);
    private final SequencedMap<List<CachedFile>, FileTable> tables = new LinkedHashMap<>(16, 0.75f, true);
    private long weight;

    public KnownTables(MemoryBudget budget, ColumnCache cache, SharedPages sharedPages) {
        this.budget = budget;
        this.cache = cache;
        this.sharedPages = sharedPages;
    }

    public Table open(String name, List<Path> paths) {
        List<CachedFile> current = paths.stream().map(this::current).toList();
        FileTable table = table(current);
        return (table == null ? remember(current, FileTable.of(name, current, budget)) : table).named(name);
    }

    public synchronized void clear() {
        List.copyOf(files.keySet()).forEach(this::forget);
    }

    private CachedFile current(Path given) {
        Path path = given.toAbsolutePath();
        FileIdentity identity;
        try {
            identity = FileIdentity.of(path);
        } catch (SkeinException gone) {
            forget(path);
            throw gone;
        }
        CachedFile known = file(identity);
        return known == null ? remember(new CachedFile(new ParquetFile(identity, sharedPages), cache)) : known;
    }

    /// Forgets any other version.
    private synchronized @Nullable CachedFile file(FileIdentity identity) {
        CachedFile known = files.get(identity.path());
        if (known != null && known.file().identity().equals(identity)) {
            return known;
        }
        forget(identity.path());
        return null;
    }

    private synchronized CachedFile remember(CachedFile file) {
        FileIdentity identity = file.file().identity();
        CachedFile rival = file(identity);
        if (rival != null) {
            return rival;
        }
        while (!files.isEmpty() && weight + file.weight() > MAX_FOOTER_WEIGHT) {
            forget(files.firstEntry().getKey());
        }
        files.put(identity.path(), file);
        weight += file.weight();
        return file;
    }

    private synchronized void forget(Path path) {
        CachedFile file = files.remove(path);
        if (file != null) {
            weight -= file.weight();
            file.drop();
            tables.keySet().removeIf(members -> members.contains(file));
        }
    }

    private synchronized @Nullable FileTable table(List<CachedFile> members) {
        return tables.get(members);
    }

    private synchronized FileTable remember(List<CachedFile> members, FileTable table) {
        if (members.stream()
                .allMatch(file -> file.equals(files.get(file.file().identity().path())))) {
            tables.put(members, table);
            if (tables.size() > MAX_TABLES) {
                tables.pollFirstEntry();
            }
        }
        return table;
    }
}
