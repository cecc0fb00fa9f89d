package dev.skein.coordinator;

/// A live worker. `memoryUsed` includes its column cache.
public record WorkerInfo(String id, int threads, long memoryLimit, long memoryUsed) {}
