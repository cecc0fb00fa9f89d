package dev.skein.bench;

import dev.skein.coordinator.EngineOptions;
import java.util.SequencedMap;
import java.util.Set;

/// What is timed, and how. Both engines make `warmups` untimed and then `runs` timed passes over all the queries.
///
/// @param workers how many worker processes a coordinator has; 0 for a single server
record Protocol(
        SequencedMap<String, String> queries,
        Set<Mode> modes,
        int warmups,
        int runs,
        EngineOptions engine,
        int workers) {

    /// One process's part of what the engine is given in all.
    long share(long total) {
        return total / Math.max(1, workers);
    }
}
