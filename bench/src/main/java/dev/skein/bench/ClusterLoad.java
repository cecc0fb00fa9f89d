package dev.skein.bench;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/// How the timed passes' work was shared out in a cluster. CPU time is each whole process's, compilers and collectors
/// included, and only while a pass runs.
final class ClusterLoad {
    private final long[] cpuMillis;
    private final Map<String, Long> shuffledBytes = new HashMap<>();

    ClusterLoad(int workers) {
        this.cpuMillis = new long[1 + workers];
    }

    /// Both are as [ServerProcess#cpuMillis] gives them.
    void addPass(long[] before, long[] after) {
        Arrays.setAll(cpuMillis, process -> cpuMillis[process] + after[process] - before[process]);
    }

    void setShuffled(String query, long bytes) {
        shuffledBytes.put(query, bytes);
    }

    double shuffledMegabytes(String query) {
        return shuffledBytes.getOrDefault(query, 0L) / 1e6;
    }

    String summary(int passes) {
        double total = Math.max(1, Arrays.stream(cpuMillis).sum());
        return String.format(
                Locale.ROOT,
                "A warm pass takes %.0f ms of CPU time: the busiest worker %.1f%%, the coordinator %.1f%%."
                        + " It shuffles %.1f MB.",
                total / passes,
                100 * Arrays.stream(cpuMillis).skip(1).max().orElse(0) / total,
                100 * cpuMillis[0] / total,
                shuffledBytes.keySet().stream()
                        .mapToDouble(this::shuffledMegabytes)
                        .sum());
    }
}
