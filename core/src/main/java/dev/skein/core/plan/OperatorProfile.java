package dev.skein.core.plan;

/// What one [PlanNode] did in one run: rows emitted, time summed over threads, and peak memory.
public record OperatorProfile(long rows, long nanos, long peakBytes) {}
