package dev.skein.core.plan;

import java.util.List;

/// The workers that run one query, as one of them sees it.
///
/// @param workers their names, in the same order for all; a worker that keeps its name keeps its shards
/// @param self this worker's position; the first worker runs the stages that run on one
/// @param tinyShards whether to cut even small inputs into many shards, so that every exchange carries rows
public record Members(List<String> workers, int self, boolean tinyShards) {
    public static final Members ALONE = new Members(List.of(""), 0, false);

    private static final int MIN_PARTITION_BITS = 6;
    private static final int MAX_PARTITION_BITS = 12;

    public int size() {
        return workers.size();
    }

    /// Hash partitions are numbered by this many bits: enough for each worker to have several.
    public int partitionBits() {
        return Math.clamp(32L - Integer.numberOfLeadingZeros(4 * size() - 1), MIN_PARTITION_BITS, MAX_PARTITION_BITS);
    }

    public int ownerOf(long partition) {
        return (int) (partition % size());
    }
}
