package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.planner.syntax.Names;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// A session's macros or prepared statements, by name. Thread-safe.
final class Definitions<T> {
    private static final int LIMIT = 10_000;

    private final String kind;
    private final Map<String, T> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Definitions(String kind) {
        this.kind = kind;
    }

    synchronized @Nullable T find(String name) {
        return byName.get(name);
    }

    synchronized T get(String name) {
        T found = byName.get(name);
        if (found == null) {
            throw new SkeinException(ErrorCode.BINDER, "There is no " + kind + " named " + Names.quote(name));
        }
        return found;
    }

    synchronized void put(String name, T definition) {
        if (byName.size() >= LIMIT && !byName.containsKey(name)) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "A session may have at most 10,000 " + kind + "s");
        }
        byName.put(name, definition);
    }

    synchronized void remove(String name, boolean ifExists) {
        if (!ifExists) {
            get(name);
        }
        byName.remove(name);
    }
}
