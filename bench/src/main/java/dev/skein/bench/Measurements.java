package dev.skein.bench;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;

/// What a benchmark has found so far. Times are in milliseconds.
final class Measurements {
    record ServerFigures(String name, double longestPause, OptionalDouble peakResidentMegabytes) {}

    private final Map<Mode, Map<Integer, List<Double>>> times = new EnumMap<>(Mode.class);
    private final Map<Integer, List<Double>> planning = new HashMap<>();
    private final SortedMap<Integer, String> faults = new TreeMap<>();
    private final List<ServerFigures> servers = new ArrayList<>();
    private final ClusterLoad load;

    Measurements(int workers) {
        this.load = new ClusterLoad(workers);
    }

    /// Of the warm runs.
    ClusterLoad load() {
        return load;
    }

    List<Double> times(Mode mode, int query) {
        return times.computeIfAbsent(mode, _ -> new HashMap<>()).computeIfAbsent(query, _ -> new ArrayList<>());
    }

    /// Of the warm runs.
    List<Double> planning(int query) {
        return planning.computeIfAbsent(query, _ -> new ArrayList<>());
    }

    /// The queries that gave a wrong answer or an error in any run.
    SortedMap<Integer, String> faults() {
        return faults;
    }

    List<ServerFigures> servers() {
        return servers;
    }
}
