package dev.skein.exchange.shuffle;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.plan.ExchangeContract;
import dev.skein.core.plan.ExchangeContract.Distribution;
import dev.skein.core.plan.Members;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.type.Type;
import dev.skein.exchange.spool.PageFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;

/// One worker's end of all the exchanges of one query. With a single worker nothing is ever sent. Thread-safe.
public final class Mesh implements AutoCloseable {
    /// What one worker has sent to the others for one stage.
    public record Traffic(long rows, long bytes) {
        public static final Traffic NONE = new Traffic(0, 0);
    }

    private final Members members;
    private final MemoryAccount account;
    private final List<Outbox> outboxes;
    private final Map<Integer, Channel> channels = new HashMap<>();
    private final Map<Integer, ShardQueue> scans = new ConcurrentHashMap<>();
    /// Keeps [#close] from freeing memory that a delivery is writing.
    private final ReadWriteLock lifetime = new ReentrantReadWriteLock();

    private boolean closed;

    public Mesh(TaskGraph graph, Members members, int pageRows, MemoryAccount account) {
        this.members = members;
        this.account = account;
        this.outboxes = Stream.generate(Outbox::new).limit(members.size()).toList();
        Channel.Ends ends = new Channel.Ends(members, outboxes, pageRows, account);
        for (TaskGraph.Stage stage : graph.stages().subList(0, graph.stages().size() - 1)) {
            ExchangeContract contract = stage.output();
            int producers = stage.placement() == TaskGraph.Placement.ONE_WORKER ? 1 : members.size();
            channels.put(
                    stage.id(), new Channel(stage.id(), contract.types(), contract.distribution(), producers, ends));
            if (contract.distribution() == Distribution.RANGE) {
                List<Type> sample = new ArrayList<>();
                contract.keys().forEach(key -> sample.add(contract.types().get(key)));
                sample.add(Type.DOUBLE);
                channels.put(
                        -1 - stage.id(), new Channel(-1 - stage.id(), sample, Distribution.BROADCAST, producers, ends));
            }
        }
    }

    public Members members() {
        return members;
    }

    public Channel rows(int stage) {
        return channel(stage);
    }

    /// For a stage with a RANGE distribution: sampled keys, and how many rows each stands for.
    public Channel samples(int stage) {
        return channel(-1 - stage);
    }

    private Channel channel(int id) {
        Channel channel = channels.get(id);
        if (channel == null) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "The query has no exchange " + id);
        }
        return channel;
    }

    public ShardQueue shards(int scan) {
        return scans.computeIfAbsent(scan, _ -> new ShardQueue(scan, members, outboxes));
    }

    /// For the transport: what is bound for the worker at position `peer`.
    public Outbox outbox(int peer) {
        return outboxes.get(peer);
    }

    /// For the transport: takes in a parcel from the worker at position `peer`, copying its data. One peer's parcels
    /// come one at a time, in order. Never waits for the query; fails if the budget has no room.
    public void deliver(int peer, Parcel parcel) {
        lifetime.readLock().lock();
        try {
            if (closed) {
                return;
            }
            switch (parcel.kind()) {
                case PAGE ->
                    channel(parcel.channel())
                            .received()
                            .add(parcel.partition(), PageFormat.read(parcel.header(), parcel.data(), account));
                case END -> channel(parcel.channel()).producerEnded();
                case ASK -> shards(parcel.channel()).asked(peer);
                case GRANT -> shards(parcel.channel()).granted(peer, parcel.header());
            }
        } finally {
            lifetime.readLock().unlock();
        }
    }

    /// This worker's part of the query has run: each outbox ends once it is empty.
    public void finish() {
        outboxes.forEach(Outbox::finish);
    }

    /// By stage.
    public Map<Integer, Traffic> traffic() {
        Map<Integer, Traffic> traffic = new HashMap<>();
        channels.forEach((id, channel) -> {
            if (id >= 0) {
                traffic.put(id, channel.traffic());
            }
        });
        return traffic;
    }

    public long bytesSent() {
        return traffic().values().stream().mapToLong(Traffic::bytes).sum();
    }

    /// How many shards this worker has taken over from others.
    public int shardsAdopted() {
        return scans.values().stream().mapToInt(ShardQueue::adoptedCount).sum();
    }

    /// Frees all pages, sent or not. None of the query's tasks may be running.
    @Override
    public void close() {
        lifetime.writeLock().lock();
        try {
            closed = true;
            outboxes.forEach(Outbox::discard);
            account.close();
        } finally {
            lifetime.writeLock().unlock();
        }
    }
}
