package dev.skein.bench;

import dev.skein.coordinator.EngineOptions;
import java.util.Set;
import java.util.SortedMap;

/// What is timed, and how. Both engines make `warmups` untimed and then `runs` timed passes over all the queries.
record Protocol(
        String scale,
        SortedMap<Integer, String> queries,
        Set<Mode> modes,
        int warmups,
        int runs,
        EngineOptions engine) {}
