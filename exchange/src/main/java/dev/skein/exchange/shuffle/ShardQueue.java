package dev.skein.exchange.shuffle;

import dev.skein.core.plan.Members;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// The shards of one scan that one worker has yet to start. A worker that runs out asks the others, and one that is
/// far behind gives up the last of its own. A shard that moves is not in its new worker's cache, so none moves
/// unless its owner would need a good while longer. Thread-safe.
public final class ShardQueue {
    public static final long NONE_LEFT = -1;
    public static final long NONE_YET = -2;

    private static final long BACKLOG_NANOS = 400_000_000;
    private static final int CLAIMS_TO_JUDGE_BY = 4;

    private final int scan;
    private final List<Outbox> outboxes;
    private final Deque<Integer> own = new ArrayDeque<>();
    private final Deque<Integer> adopted = new ArrayDeque<>();
    /// The peers that have asked, and so have nothing to give.
    private final BitSet idle = new BitSet();
    /// The peers that wait for this worker's answer, and those whose answer it waits for.
    private final BitSet unanswered = new BitSet();

    private final BitSet awaited = new BitSet();
    /// The peers to ask when this worker next runs out: at first all, and then those that gave something.
    private final BitSet toAsk = new BitSet();

    private CompletableFuture<Boolean> answer = new CompletableFuture<>();
    private long startedAt;
    private int claims;
    private int adoptedCount;

    ShardQueue(int scan, Members members, List<Outbox> outboxes) {
        this.scan = scan;
        this.outboxes = outboxes;
        toAsk.set(0, members.size());
        toAsk.clear(members.self());
    }

    public synchronized void start(int[] shards) {
        for (int shard : shards) {
            own.add(shard);
        }
        startedAt = System.nanoTime();
    }

    /// A shard's number, [#NONE_LEFT], or [#NONE_YET] until [#nextAnswer] has completed.
    public synchronized long claim() {
        if (!own.isEmpty()) {
            int shard = own.removeFirst();
            if (++claims > CLAIMS_TO_JUDGE_BY) {
                answerAll();
            }
            return shard;
        }
        if (!adopted.isEmpty()) {
            return adopted.removeFirst();
        }
        // Asking also tells every peer that waits for an answer that there is nothing here.
        toAsk.stream().forEach(peer -> outboxes.get(peer).add(Parcel.control(Parcel.Kind.ASK, scan, new byte[0])));
        awaited.or(toAsk);
        awaited.andNot(idle);
        toAsk.clear();
        return awaited.isEmpty() ? NONE_LEFT : NONE_YET;
    }

    /// Completes when it is worth claiming again.
    public synchronized CompletableFuture<?> nextAnswer() {
        return awaited.isEmpty() || !adopted.isEmpty() ? CompletableFuture.completedFuture(true) : answer;
    }

    /// How many shards this worker has taken over from others.
    public synchronized int adoptedCount() {
        return adoptedCount;
    }

    private void answerAll() {
        long backlog = (System.nanoTime() - startedAt) / (claims - 1) * own.size();
        int share = backlog < BACKLOG_NANOS ? 0 : Math.ceilDiv(own.size(), 2 * (unanswered.cardinality() + 1));
        unanswered.stream().forEach(peer -> {
            ByteBuffer shards = ByteBuffer.allocate(Integer.BYTES * Math.min(share, own.size()));
            while (shards.hasRemaining()) {
                shards.putInt(own.removeLast());
            }
            outboxes.get(peer).add(Parcel.control(Parcel.Kind.GRANT, scan, shards.array()));
        });
        unanswered.clear();
    }

    void asked(int peer) {
        CompletableFuture<Boolean> waiting;
        synchronized (this) {
            boolean repeated = idle.get(peer);
            idle.set(peer);
            unanswered.set(peer);
            if (repeated) {
                return;
            }
            waiting = heardFrom(peer);
        }
        waiting.complete(true);
    }

    void granted(int peer, byte[] header) {
        CompletableFuture<Boolean> waiting;
        synchronized (this) {
            for (ByteBuffer shards = ByteBuffer.wrap(header); shards.hasRemaining(); adoptedCount++) {
                adopted.add(shards.getInt());
                toAsk.set(peer);
            }
            waiting = heardFrom(peer);
        }
        waiting.complete(true);
    }

    private CompletableFuture<Boolean> heardFrom(int peer) {
        awaited.clear(peer);
        CompletableFuture<Boolean> waiting = answer;
        answer = new CompletableFuture<>();
        return waiting;
    }
}
