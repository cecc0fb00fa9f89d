package dev.skein.planner.distribute;

/// What a query is distributed over.
///
/// @param forced whether to move rows even where a small input would make that pointless
public record Cluster(int workers, boolean forced) {}
