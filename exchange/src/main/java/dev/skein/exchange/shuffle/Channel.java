package dev.skein.exchange.shuffle;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.plan.ExchangeContract.Distribution;
import dev.skein.core.plan.Members;
import dev.skein.core.type.Type;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.Spool;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One stage's output at one worker: the spool that it is written to, which passes each page on to the workers that
/// the distribution names, and the spool in which this worker's share arrives. Its own pages are not copied.
public final class Channel {
    private final int id;
    private final Distribution distribution;
    private final Members members;
    private final List<Outbox> outboxes;
    private final int[] consumers;
    private final Spool outgoing;
    private final Spool received;
    private final AtomicInteger openProducers;
    private final CompletableFuture<Boolean> complete = new CompletableFuture<>();
    private final LongAdder rowsSent = new LongAdder();
    private final LongAdder bytesSent = new LongAdder();

    /// What the channels of one mesh have in common.
    record Ends(Members members, List<Outbox> outboxes, int pageRows, MemoryAccount account) {}

    /// @param producers how many workers, counting from the first, run the stage
    Channel(int id, List<Type> types, Distribution distribution, int producers, Ends ends) {
        this.id = id;
        this.distribution = distribution;
        this.members = ends.members;
        this.outboxes = ends.outboxes;
        this.consumers = switch (distribution) {
            case GATHER -> new int[] {0};
            case SHARED -> new int[] {members.self()};
            case BROADCAST, HASH, RANGE -> IntStream.range(0, members.size()).toArray();
        };
        this.outgoing = new Spool(types, ends.pageRows, ends.account, this::route);
        this.received = new Spool(types, ends.pageRows, ends.account);
        this.openProducers = new AtomicInteger(
                distribution == Distribution.SHARED ? (members.self() < producers ? 1 : 0) : producers);
        if (openProducers.get() == 0) {
            complete.complete(true);
        }
    }

    /// For a HASH or RANGE distribution, a page's partition decides who gets it.
    public Spool outgoing() {
        return outgoing;
    }

    public Spool received() {
        return received;
    }

    /// Completes when all producers' pages are in [#received].
    public CompletableFuture<?> complete() {
        return complete;
    }

    private void route(long partition, Page page) {
        if (distribution == Distribution.HASH || distribution == Distribution.RANGE) {
            send(members.ownerOf(partition), partition, page);
            return;
        }
        for (int consumer : consumers) {
            send(consumer, partition, page.retain());
        }
        page.close();
    }

    private void send(int consumer, long partition, Page page) {
        if (consumer == members.self()) {
            received.add(partition, page);
        } else {
            Parcel parcel = Parcel.of(id, partition, page);
            rowsSent.add(page.rowCount());
            bytesSent.add(parcel.sizeInBytes());
            outboxes.get(consumer).add(parcel, page);
        }
    }

    /// What a writer must wait for because a consumer lags, or null.
    public @Nullable CompletableFuture<?> backPressure() {
        for (int consumer : consumers) {
            CompletableFuture<?> room = outboxes.get(consumer).backPressure();
            if (room != null) {
                return room;
            }
        }
        return null;
    }

    /// This worker has written all its rows.
    public void finish() {
        for (int consumer : consumers) {
            if (consumer == members.self()) {
                producerEnded();
            } else {
                outboxes.get(consumer).add(Parcel.control(Parcel.Kind.END, id, new byte[0]));
            }
        }
    }

    void producerEnded() {
        if (openProducers.decrementAndGet() == 0) {
            complete.complete(true);
        }
    }

    Mesh.Traffic traffic() {
        return new Mesh.Traffic(rowsSent.sum(), bytesSent.sum());
    }
}
