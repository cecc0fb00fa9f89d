package dev.skein.bench;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/// What a benchmark has found so far. Times are in milliseconds.
final class Measurements {
    record ServerFigures(String name, double longestPause, OptionalDouble peakResidentMegabytes) {}

    private final Map<Mode, Map<String, List<Double>>> times = new EnumMap<>(Mode.class);
    private final Map<String, List<Double>> planning = new HashMap<>();
    private final Map<String, String> faults = new LinkedHashMap<>();
    private final List<ServerFigures> servers = new ArrayList<>();
    private final ClusterLoad load;
    private String subject = "";

    Measurements(int workers) {
        this.load = new ClusterLoad(workers);
    }

    /// The suite and its data, in words.
    String subject() {
        return subject;
    }

    void setSubject(String subject) {
        this.subject = subject;
    }

    /// Of the warm runs.
    ClusterLoad load() {
        return load;
    }

    List<Double> times(Mode mode, String query) {
        return times.computeIfAbsent(mode, _ -> new HashMap<>()).computeIfAbsent(query, _ -> new ArrayList<>());
    }

    /// Of the warm runs.
    List<Double> planning(String query) {
        return planning.computeIfAbsent(query, _ -> new ArrayList<>());
    }

    /// The queries that gave a wrong answer or an error in any run.
    Map<String, String> faults() {
        return faults;
    }

    List<ServerFigures> servers() {
        return servers;
    }
}
