package dev.skein.worker;

import dev.skein.core.plan.Members;
import dev.skein.core.vector.Hashes;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/// Divides a scan's shards among workers by rendezvous hashing, so that each finds its own in its cache, and few move
/// when a worker joins or leaves. A worker that has its even share is passed over. Every worker computes the same.
final class Placement {
    private Placement() {}

    /// The shards of the member itself, in ascending order.
    static int[] shardsOf(Members members, int shardCount, IntToLongFunction affinity) {
        long[] names = members.workers().stream()
                .mapToLong(name -> Hashes.mix(Hashes.mix(name.hashCode())))
                .toArray();
        int[] loads = new int[names.length];
        int capacity = Math.ceilDiv(shardCount, names.length);
        IntStream.Builder own = IntStream.builder();
        for (int shard = 0; shard < shardCount; shard++) {
            long key = Hashes.mix(affinity.applyAsLong(shard));
            int best = -1;
            long bestScore = 0;
            for (int worker = 0; worker < names.length; worker++) {
                long score = Hashes.mix(Hashes.mix(key ^ names[worker]));
                if (loads[worker] < capacity && (best < 0 || score > bestScore)) {
                    best = worker;
                    bestScore = score;
                }
            }
            loads[best]++;
            if (best == members.self()) {
                own.add(shard);
            }
        }
        return own.build().toArray();
    }
}
