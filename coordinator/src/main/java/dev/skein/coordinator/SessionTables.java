package dev.skein.coordinator;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.operators.table.MemoryTable;
import dev.skein.planner.syntax.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The tables that a session has created, each at its latest version. Thread-safe.
final class SessionTables {
    private static final int MAX_TABLES = 10_000;
    private static final long POLL_MILLIS = 10;

    record Entry(MemoryTable rows, TableDefinition definition) {}

    private final Map<String, Entry> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final ReentrantLock changing = new ReentrantLock();
    private boolean closed;

    /// The table as it is now, whose rows the caller closes.
    synchronized @Nullable Entry open(String name) {
        Entry entry = tables.get(name);
        if (entry != null) {
            entry.rows.retain();
        }
        return entry;
    }

    synchronized boolean contains(String name) {
        return tables.containsKey(name);
    }

    synchronized List<String> names() {
        return tables.values().stream().map(entry -> entry.rows.spec().name()).toList();
    }

    /// Takes the rows over, even if it fails.
    synchronized void put(Entry entry) {
        String name = entry.rows.spec().name();
        if (closed || (tables.size() >= MAX_TABLES && !contains(name))) {
            entry.rows.close();
            throw closed
                    ? new SkeinException(ErrorCode.CANCELLED, "The query's session was ended")
                    : new SkeinException(ErrorCode.LIMIT_EXCEEDED, "A session may have at most 10,000 tables");
        }
        remove(name);
        tables.put(name, entry);
    }

    synchronized boolean remove(String name) {
        Entry removed = tables.remove(name);
        if (removed != null) {
            removed.rows.close();
        }
        return removed != null;
    }

    /// Runs a statement that changes the session, after those that began before it. Queries do not wait for it.
    <T> T change(Cancellation cancellation, Supplier<T> statement) {
        try {
            while (!changing.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                cancellation.check();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new SkeinException(ErrorCode.CANCELLED, "The query's thread was interrupted");
        }
        try {
            return statement.get();
        } finally {
            changing.unlock();
        }
    }

    synchronized void close() {
        closed = true;
        names().forEach(this::remove);
    }
}
