package dev.skein.worker;

import dev.skein.core.plan.Members;
import dev.skein.exchange.shuffle.Mesh;
import dev.skein.exchange.shuffle.ShardQueue;
import dev.skein.operators.Sink;
import dev.skein.operators.Source;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Hands this worker's morsels of one branch to its tasks.
///
/// A sink knows a morsel by its place, which orders it among those of all branches and all workers: the branch, then
/// the worker unless all read the same source, and then the morsel's number.
final class Morsels {
    private static final int BRANCH_SHIFT = 46;
    private static final int WORKER_SHIFT = 32;
    /// Moving shards is not worth a round of messages for fewer.
    private static final int MIN_MOVABLE_SHARDS_PER_WORKER = 8;

    private final Sink sink;
    private final long firstPlace;
    private final long expected;
    private final LongSupplier claims;
    private final Supplier<CompletableFuture<?>> retry;

    private Morsels(
            Sink sink, long firstPlace, long expected, LongSupplier claims, Supplier<CompletableFuture<?>> retry) {
        this.sink = sink;
        this.firstPlace = firstPlace;
        this.expected = expected;
        this.claims = claims;
        this.retry = retry;
    }

    static long firstPlace(int branch) {
        return (long) branch << BRANCH_SHIFT;
    }

    static Morsels of(Source source, int branch, Sink sink, Mesh mesh) {
        Members members = mesh.members();
        long count = source.morselCount();
        long first = firstPlace(branch);
        if (members.size() == 1 || source.sharing() instanceof Source.Sharing.Private) {
            return fixed(sink, first + ((long) members.self() << WORKER_SHIFT), count, LongStream.range(0, count));
        }
        if (!(source.sharing() instanceof Source.Sharing.Placed(int id, var affinity))) {
            LongStream own =
                    LongStream.iterate(members.self(), morsel -> morsel < count, morsel -> morsel + members.size());
            return fixed(sink, first, count, own);
        }
        int[] own = Placement.shardsOf(members, (int) count, affinity);
        if (!sink.takesMorselsInAnyOrder() || count < (long) MIN_MOVABLE_SHARDS_PER_WORKER * members.size()) {
            return fixed(sink, first, own.length, IntStream.of(own).asLongStream());
        }
        ShardQueue queue = mesh.shards(id);
        queue.start(own);
        return new Morsels(sink, first, count, queue::claim, queue::nextAnswer);
    }

    private static Morsels fixed(Sink sink, long firstPlace, long expected, LongStream morsels) {
        var remaining = morsels.iterator();
        LongSupplier claims = () -> remaining.hasNext() ? remaining.nextLong() : ShardQueue.NONE_LEFT;
        return new Morsels(sink, firstPlace, expected, claims, () -> CompletableFuture.completedFuture(true));
    }

    /// No more tasks than this can be kept busy.
    long expected() {
        return expected;
    }

    /// A morsel's number, `NONE_LEFT`, or `NONE_YET` until [#retry] has completed.
    synchronized long claim() {
        long morsel = claims.getAsLong();
        if (morsel < 0) {
            return morsel;
        }
        if (!sink.wants(placeOf(morsel))) {
            return ShardQueue.NONE_LEFT;
        }
        sink.beginMorsel(placeOf(morsel));
        return morsel;
    }

    CompletableFuture<?> retry() {
        return retry.get();
    }

    long placeOf(long morsel) {
        return firstPlace + morsel;
    }
}
