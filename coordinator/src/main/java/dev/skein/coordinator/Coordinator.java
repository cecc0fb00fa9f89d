package dev.skein.coordinator;

import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.operators.table.MemoryTables;
import dev.skein.storage.Storage;
import dev.skein.worker.Worker;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An engine: plans the statements of its sessions, and runs them on a worker in the same process, or on the workers
/// of a cluster. Thread-safe.
public final class Coordinator implements AutoCloseable {
    private final EngineOptions options;
    private final FileAccess access;
    private final MemoryBudget budget;
    private final Storage storage;
    private final MemoryTables memoryTables;
    private final Worker worker;
    private final @Nullable RemoteWorkers remote;
    private final Dispatcher dispatcher;
    private final QueryRegistry queries;
    private final NamedSessions sessions = new NamedSessions(this, InstantSource.system());

    public Coordinator(EngineOptions options, FileAccess access) {
        this(options, access, _ -> null);
    }

    /// With remote workers, which `cluster` finds, it runs only the queries that read no file by itself.
    public Coordinator(
            EngineOptions options, FileAccess access, Function<MemoryBudget, @Nullable RemoteWorkers> cluster) {
        this.options = options;
        this.access = access;
        this.budget = new MemoryBudget(options.memory());
        this.remote = cluster.apply(budget);
        this.storage = new Storage(budget, options.cache());
        this.memoryTables = new MemoryTables(storage, budget);
        this.worker = new Worker(storage, budget, options.threads());
        this.dispatcher = new Dispatcher(worker, memoryTables, remote);
        this.queries = new QueryRegistry(options.timeout());
    }

    /// A session that lasts until its caller closes it.
    public Session newSession() {
        return new Session(this, InstantSource.system());
    }

    public NamedSessions sessions() {
        return sessions;
    }

    /// A share of the memory budget, for an endpoint's buffers.
    public MemoryAccount account(String holder) {
        return budget.account(holder);
    }

    public QueryRegistry queries() {
        return queries;
    }

    public List<WorkerInfo> workers() {
        return remote == null ? List.of(ownWorker()) : remote.list();
    }

    /// The worker in this process.
    public WorkerInfo ownWorker() {
        long all = Stream.of(QueryInfo.State.values()).mapToLong(queries::count).sum();
        WorkerInfo.Activity activity = new WorkerInfo.Activity(queries.count(QueryInfo.State.RUNNING), all, 0, 0);
        return new WorkerInfo(
                "local", options.threads(), budget.limit(), budget.used(), storage.cachedBytes(), activity);
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    /// For what planning needs of the engine: constants, samples and the text of kernels.
    Worker localWorker() {
        return worker;
    }

    MemoryTables memoryTables() {
        return memoryTables;
    }

    Storage storage() {
        return storage;
    }

    EngineOptions options() {
        return options;
    }

    FileAccess access() {
        return access;
    }

    @Override
    public void close() {
        queries.close();
        if (remote != null) {
            remote.close();
        }
        worker.close();
        memoryTables.close();
        storage.close();
        budget.close();
    }
}
