package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.TableSpec;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.vector.Hashes;
import dev.skein.operators.ExecutionOptions;
import dev.skein.operators.table.MemoryTables;
import dev.skein.planner.PlannedQuery;
import dev.skein.planner.distribute.Cluster;
import dev.skein.worker.Execution;
import dev.skein.worker.Worker;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// The one place that decides where a query runs: in this process, whole on one remote worker, or across them all.
final class Dispatcher {
    /// One worker reads this much Parquet sooner than several can share the work.
    private static final long ONE_WORKER_BYTES = 8L << 20;

    private static final Duration WAIT_FOR_WORKERS = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(10);

    /// @param workers none for this process
    record Choice(TaskGraph graph, List<String> workers) {}

    record Started(TaskGraph graph, Execution execution) {}

    private final Worker local;
    private final MemoryTables tables;
    private final @Nullable RemoteWorkers remote;

    Dispatcher(Worker local, MemoryTables tables, @Nullable RemoteWorkers remote) {
        this.local = local;
        this.tables = tables;
        this.remote = remote;
    }

    /// With no workers, it chooses this process, which is right only for a query that reads no file.
    Choice choose(PlannedQuery planned, boolean forced) {
        TaskGraph whole = planned.graph();
        List<String> workers = remote == null
                ? List.of()
                : remote.list().stream().map(WorkerInfo::id).toList();
        if (workers.isEmpty() || (!forced && !readsFiles(whole))) {
            return new Choice(whole, List.of());
        }
        if (!forced && (workers.size() == 1 || bytesRead(whole) <= ONE_WORKER_BYTES)) {
            return new Choice(whole, List.of(workerFor(whole, workers)));
        }
        return new Choice(planned.graphFor(new Cluster(workers.size(), forced)), workers);
    }

    Started start(Query query, PlannedQuery planned, ExecutionOptions options, boolean forced) {
        long deadline = System.nanoTime() + WAIT_FOR_WORKERS.toNanos();
        while (true) {
            Choice choice = query.planning(() -> choose(planned, forced));
            query.cancellation().check();
            TaskGraph graph = choice.graph;
            if (remote == null || (choice.workers.isEmpty() && !readsFiles(graph))) {
                return new Started(graph, local.start(graph, options, query.cancellation()));
            }
            Execution execution = choice.workers.isEmpty()
                    ? null
                    : remote.start(
                            new RemoteWorkers.Job(query.id(), graph, options, choice.workers, forced, tables::pagesOf),
                            query.cancellation());
            if (execution != null) {
                return new Started(graph, execution);
            }
            if (System.nanoTime() - deadline > 0) {
                throw new SkeinException(
                        ErrorCode.WORKER_LOST,
                        "The cluster has no workers. Start one with \"skein worker --join HOST:PORT\"");
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static boolean readsFiles(TaskGraph graph) {
        return graph.scans().stream().anyMatch(scan -> !scan.table().isInMemory());
    }

    private static double bytesRead(TaskGraph graph) {
        return graph.nodes().stream()
                .mapToDouble(node -> switch (node) {
                    case PlanNode.Scan scan ->
                        sizeOf(scan.table())
                                * (scan.columns().size() + scan.filters().size() + 1.0)
                                / (scan.table().columns().size() + 1);
                    case PlanNode.Range range -> (double) range.count();
                    default -> 0;
                })
                .sum();
    }

    private static long sizeOf(TableSpec table) {
        return table.files().stream().mapToLong(TableSpec.FileVersion::size).sum();
    }

    /// Small queries on the same table meet the same cache, and those on different tables spread out.
    private static String workerFor(TaskGraph graph, List<String> workers) {
        TableSpec largest = graph.scans().stream()
                .map(PlanNode.Scan::table)
                .filter(table -> !table.isInMemory())
                .max(Comparator.comparingLong(Dispatcher::sizeOf))
                .orElseThrow();
        long table = Hashes.mix(largest.files().getFirst().path().hashCode());
        return workers.stream()
                .max(Comparator.comparingLong(worker -> Hashes.mix(Hashes.mix(table ^ worker.hashCode()))))
                .orElseThrow();
    }
}
