package dev.skein.coordinator;

/// A live worker. `memoryUsed` includes `memoryCached`, its column cache.
public record WorkerInfo(
        String id, int threads, long memoryLimit, long memoryUsed, long memoryCached, Activity activity) {

    /// The queries that it takes part in now, and totals since it started.
    ///
    /// @param shuffledBytes what it sent to other workers, for queries that have ended
    /// @param shardsAdopted the shards that it took over from slower workers
    public record Activity(long running, long queries, long shuffledBytes, long shardsAdopted) {}
}
