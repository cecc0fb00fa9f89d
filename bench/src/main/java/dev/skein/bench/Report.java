package dev.skein.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/// The benchmark's table. A query with a wrong answer shows no time, and then no mean is shown either.
final class Report {
    private record Column(String title, boolean isRatio, ToDoubleFunction<String> value) {
        String cell(double number) {
            return pad(String.format(Locale.ROOT, isRatio ? "%.2f" : "%.1f", number));
        }

        String pad(String text) {
            return " ".repeat(Math.max(2, Math.max(8, title.length()) + 2 - text.length())) + text;
        }
    }

    private static final String SHUFFLED = "shuffled MB";

    private final Protocol protocol;
    private final Measurements measurements;
    private final List<Column> columns = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    Report(Protocol protocol, Measurements measurements) {
        this.protocol = protocol;
        this.measurements = measurements;
        for (Mode mode : protocol.modes()) {
            columns.add(new Column(mode.label(), false, query -> time(mode, query)));
        }
        addRatio("warm/parquet", Mode.WARM, Mode.DUCKDB_PARQUET);
        addRatio("warm/tables", Mode.WARM, Mode.DUCKDB_TABLES);
        addRatio("off/parquet", Mode.CACHE_OFF, Mode.DUCKDB_PARQUET);
        if (protocol.modes().contains(Mode.WARM)) {
            columns.add(new Column("planning", false, query -> median(measurements.planning(query))));
        }
        if (showsLoad()) {
            columns.add(new Column(SHUFFLED, false, measurements.load()::shuffledMegabytes));
        }
    }

    String text() {
        line(String.format(
                Locale.ROOT,
                "%s, %d threads, --memory %dm. Milliseconds: the median of %d passes, after %d to warm up.",
                measurements.subject(),
                protocol.engine().threads(),
                protocol.engine().memory() >> 20,
                protocol.runs(),
                protocol.warmups()));
        if (protocol.workers() > 0) {
            line("Skein runs as a coordinator and %d workers, each with --threads %d and its share of the memory."
                    .formatted(
                            protocol.workers(),
                            Math.max(1, protocol.share(protocol.engine().threads()))));
        }
        line("");
        row("query", column -> column.pad(column.title));
        Set<String> queries = protocol.queries().keySet();
        for (String query : queries) {
            if (measurements.faults().containsKey(query)) {
                line(String.format(Locale.ROOT, "%-7s  wrong or failed", "Q" + query));
            } else {
                row("Q" + query, column -> column.cell(column.value.applyAsDouble(query)));
            }
        }
        if (measurements.faults().isEmpty()) {
            summarize(queries);
        }
        return text.toString();
    }

    private void summarize(Set<String> queries) {
        row("geomean", column -> {
            double logarithms = queries.stream()
                    .mapToDouble(query -> Math.log(column.value.applyAsDouble(query)))
                    .sum();
            return column.title.equals(SHUFFLED) ? column.pad("") : column.cell(Math.exp(logarithms / queries.size()));
        });
        row(
                "total",
                column -> column.isRatio
                        ? column.pad("")
                        : column.cell(queries.stream().mapToDouble(column.value).sum()));
        line("");
        if (!measurements.servers().isEmpty()) {
            line("Every answer equals DuckDB's.");
        }
        if (protocol.modes().contains(Mode.WARM)) {
            double planning = median(queries.stream()
                    .map(query -> median(measurements.planning(query)))
                    .toList());
            line(String.format(Locale.ROOT, "Median warm planning: %.1f ms, included in the times.", planning));
        }
        if (showsLoad()) {
            line(measurements.load().summary(protocol.runs()));
        }
        for (Measurements.ServerFigures server : measurements.servers()) {
            String resident = server.peakResidentMegabytes().isPresent()
                    ? Math.round(server.peakResidentMegabytes().getAsDouble()) + " MB"
                    : "unknown";
            line(String.format(
                    Locale.ROOT,
                    "Server %s: longest collector pause %.1f ms, peak resident size %s.",
                    server.name(),
                    server.longestPause(),
                    resident));
        }
    }

    private boolean showsLoad() {
        return protocol.workers() > 0 && protocol.modes().contains(Mode.WARM);
    }

    private void addRatio(String title, Mode ours, Mode theirs) {
        if (protocol.modes().containsAll(List.of(ours, theirs))) {
            columns.add(new Column(title, true, query -> time(ours, query) / time(theirs, query)));
        }
    }

    private void row(String title, Function<Column, String> cell) {
        StringBuilder row = new StringBuilder(String.format(Locale.ROOT, "%-7s", title));
        columns.forEach(column -> row.append(cell.apply(column)));
        line(row.toString().stripTrailing());
    }

    private void line(String line) {
        text.append(line).append('\n');
    }

    private double time(Mode mode, String query) {
        return median(measurements.times(mode, query));
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
