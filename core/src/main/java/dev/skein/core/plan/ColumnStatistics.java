package dev.skein.core.plan;

import dev.skein.core.type.Value;

/// Estimates for the planner, which no answer may depend on. `min` and `max` are NULL when unknown.
public record ColumnStatistics(double distinctCount, double nullFraction, Value min, Value max) {}
