package dev.skein.coordinator;

import dev.skein.core.plan.OperatorProfile;
import dev.skein.core.plan.TaskGraph;
import dev.skein.exchange.shuffle.Mesh;
import dev.skein.worker.WorkerReport;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/// What EXPLAIN ANALYZE says of a query that ran on remote workers. Rows that stay on their worker are not sent.
final class ClusterReport {
    private ClusterReport() {}

    static String exchanges(TaskGraph graph, List<WorkerReport> reports) {
        StringBuilder text = new StringBuilder();
        for (TaskGraph.Stage stage : graph.stages().subList(0, graph.stages().size() - 1)) {
            List<Mesh.Traffic> sent = reports.stream()
                    .map(report -> report.sent().getOrDefault(stage.id(), Mesh.Traffic.NONE))
                    .toList();
            text.append("Stage %d %s: %s\n".formatted(stage.id(), stage.output().distribution(), describe(sent)));
            for (int worker = 0; worker < reports.size(); worker++) {
                text.append("  %s: %s\n".formatted(reports.get(worker).worker(), describe(List.of(sent.get(worker)))));
            }
        }
        return text.toString();
    }

    static String workers(TaskGraph graph, List<WorkerReport> reports) {
        StringBuilder text = new StringBuilder();
        for (WorkerReport report : reports) {
            OperatorProfile total =
                    report.operators().values().stream().reduce(OperatorProfile.NONE, OperatorProfile::plus);
            long scanned = graph.scans().stream()
                    .mapToLong(scan -> report.operators()
                            .getOrDefault(scan.id(), OperatorProfile.NONE)
                            .rows())
                    .sum();
            text.append(String.format(
                    Locale.ROOT,
                    "%s: time=%.1f ms, rows from scans=%,d, %s, shards taken over=%d\n",
                    report.worker(),
                    total.nanos() / 1e6,
                    scanned,
                    describe(report.sent().values()),
                    report.shardsAdopted()));
        }
        return text.toString();
    }

    private static String describe(Collection<Mesh.Traffic> sent) {
        return String.format(
                Locale.ROOT,
                "sent rows=%,d bytes=%,d",
                sent.stream().mapToLong(Mesh.Traffic::rows).sum(),
                sent.stream().mapToLong(Mesh.Traffic::bytes).sum());
    }
}
