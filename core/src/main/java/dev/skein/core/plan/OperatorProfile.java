package dev.skein.core.plan;

/// What one [PlanNode] did in one run: rows emitted, time summed over threads, and peak memory.
public record OperatorProfile(long rows, long nanos, long peakBytes) {
    public static final OperatorProfile NONE = new OperatorProfile(0, 0, 0);

    /// For the same node on another worker.
    public OperatorProfile plus(OperatorProfile other) {
        return new OperatorProfile(rows + other.rows, nanos + other.nanos, peakBytes + other.peakBytes);
    }
}
