package dev.skein.worker;

import dev.skein.core.plan.OperatorProfile;
import dev.skein.core.vector.Batch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A running query, read by one thread at a time. The query runs only a bounded distance ahead of its reader.
public interface Execution extends AutoCloseable {
    /// Waits for the next rows; null at the end. The batch is not empty, and is valid until the next call. Throws the
    /// `SkeinException` that failed or cancelled the query.
    @Nullable
    Batch next();

    /// By plan node id. Complete once [#next] has returned null, and timed only if the options asked for it.
    Map<Integer, OperatorProfile> profile();

    /// One for each remote worker that ran the query. Complete once [#next] has returned null.
    default List<WorkerReport> reports() {
        return List.of();
    }

    /// Stops the query if it is still running, waits for its tasks, and frees all that it held.
    @Override
    void close();
}
