package dev.skein.core.plan;

import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.type.Type;
import java.util.List;

/// What a stage promises to those that read it.
///
/// @param keys the columns that a HASH or RANGE distribution divides rows by
/// @param ordering the order of each producer's rows, if they are sorted; for RANGE, the order that the ranges follow
/// @param deterministic whether a second run gives the same set of rows
public record ExchangeContract(
        List<Type> types,
        Distribution distribution,
        List<Integer> keys,
        List<SortKey> ordering,
        boolean deterministic) {

    public enum Distribution {
        /// All rows to one consumer.
        GATHER,
        /// All rows to every consumer.
        BROADCAST,
        HASH,
        RANGE,
        /// Rows stay where they were made, and several operators read them.
        SHARED
    }
}
