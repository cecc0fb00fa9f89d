package dev.skein.coordinator;

import dev.skein.core.Cancellation;
import dev.skein.core.plan.TableSpec;
import dev.skein.core.plan.TaskGraph;
import dev.skein.exchange.spool.Page;
import dev.skein.operators.ExecutionOptions;
import dev.skein.worker.Execution;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The workers of a cluster, which run in other processes. Thread-safe.
public interface RemoteWorkers extends AutoCloseable {
    /// A graph, and where to run it.
    ///
    /// @param query the id that the workers log
    /// @param workers ids from [#list], in its order
    /// @param pages the blocks of each table that the graph reads from this process's memory
    record Job(
            String query,
            TaskGraph graph,
            ExecutionOptions options,
            List<String> workers,
            boolean tinyShards,
            Function<TableSpec, List<Page>> pages) {}

    /// Those that take queries now, ordered by id.
    List<WorkerInfo> list();

    /// Null, with nothing started, if one of the job's workers has gone since it was listed.
    @Nullable
    Execution start(Job job, Cancellation cancellation);

    @Override
    void close();
}
