package dev.skein.cluster.coordinator;

import dev.skein.cluster.NodeOptions;
import dev.skein.cluster.membership.Membership;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.cluster.wire.Frame;
import dev.skein.cluster.wire.Message;
import dev.skein.coordinator.RemoteWorkers;
import dev.skein.coordinator.WorkerInfo;
import dev.skein.core.Cancellation;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.TaskGraphJson;
import dev.skein.exchange.flight.FlightMemory;
import dev.skein.worker.Execution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// The workers of a cluster, as its coordinator knows them. Thread-safe.
public final class ClusterWorkers implements RemoteWorkers {
    private final NodeOptions node;
    private final MemoryBudget budget;
    private final FlightMemory memory;
    private final Membership membership;
    private final AtomicLong runs = new AtomicLong();

    /// One for each listed worker, whether or not it has passed the challenge. Guarded by this.
    private final Map<Endpoint, Link> links = new HashMap<>();

    private boolean closed;

    /// Founds the cluster.
    public ClusterWorkers(NodeOptions node, MemoryBudget budget) {
        this.node = node;
        this.budget = budget;
        this.memory = new FlightMemory(budget.account("The network"));
        this.membership = Membership.found(node);
        membership.watchWorkers(this::listed);
    }

    public int clusterPort() {
        return membership.port();
    }

    private synchronized void listed(Set<Endpoint> workers) {
        links.entrySet().removeIf(entry -> {
            boolean gone = !workers.contains(entry.getKey());
            if (gone) {
                entry.getValue().close("it stopped answering");
            }
            return gone;
        });
        if (!closed) {
            workers.forEach(worker -> links.computeIfAbsent(worker, _ -> new Link(worker, node, memory)));
        }
    }

    /// Those that take queries, by name.
    private synchronized NavigableMap<String, Attachment> attached() {
        NavigableMap<String, Attachment> attached = new TreeMap<>();
        links.forEach((worker, link) -> {
            Attachment attachment = link.attachment();
            if (attachment != null && attachment.takesQueries()) {
                attached.put(worker.name(), attachment);
            }
        });
        return attached;
    }

    @Override
    public List<WorkerInfo> list() {
        return attached().values().stream().map(Attachment::info).toList();
    }

    @Override
    public @Nullable Execution start(Job job, Cancellation cancellation) {
        NavigableMap<String, Attachment> attached = attached();
        if (!attached.keySet().containsAll(job.workers())) {
            return null;
        }
        List<Attachment> team = job.workers().stream().map(attached::get).toList();
        Message.Start start = new Message.Start(
                job.query(),
                job.query() + "/" + runs.incrementAndGet(),
                0,
                team.stream().map(Attachment::worker).toList(),
                job.tinyShards(),
                job.options());
        byte[] ticket = new Frame(start, TaskGraphJson.write(job.graph())).encode();
        RemoteExecution execution = new RemoteExecution(start, budget.account("The result"));
        boolean started = false;
        try {
            if (!execution.start(team, ticket, cancellation)) {
                return null;
            }
            execution.supply(job);
            started = true;
            return execution;
        } finally {
            if (!started) {
                execution.close();
            }
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            links.values().forEach(link -> link.close("the coordinator is stopping"));
            links.clear();
        }
        membership.close();
    }
}
