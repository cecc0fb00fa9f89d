package dev.skein.coordinator.jdbc;

import static java.util.Objects.requireNonNull;

import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.files.FileAccess;
import java.util.HashMap;
import java.util.Map;

/// Connections with equal options share an engine, so that a pool has one budget, cache and set of threads.
final class Engines {
    private record Shared(Coordinator engine, int users) {}

    private static final Map<EngineOptions, Shared> OPEN = new HashMap<>();

    private Engines() {}

    static synchronized Coordinator acquire(EngineOptions options) {
        Shared known = OPEN.get(options);
        Shared shared = known == null
                ? new Shared(new Coordinator(options, FileAccess.USER), 1)
                : new Shared(known.engine, known.users + 1);
        OPEN.put(options, shared);
        return shared.engine;
    }

    /// The last user closes the engine.
    static synchronized void release(EngineOptions options) {
        Shared shared = requireNonNull(OPEN.remove(options));
        if (shared.users > 1) {
            OPEN.put(options, new Shared(shared.engine, shared.users - 1));
        } else {
            shared.engine.close();
        }
    }
}
