package dev.skein.coordinator;

import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.Cancellation;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.TaskGraph;
import dev.skein.operators.ExecutionOptions;
import dev.skein.storage.Storage;
import dev.skein.worker.Execution;
import dev.skein.worker.Worker;
import java.time.InstantSource;
import java.util.List;

/// An engine: plans the statements of its sessions, and runs them on a worker in the same process. Thread-safe.
public final class Coordinator implements AutoCloseable {
    private final EngineOptions options;
    private final FileAccess access;
    private final MemoryBudget budget;
    private final Storage storage;
    private final Worker worker;
    private final QueryRegistry queries;
    private final NamedSessions sessions = new NamedSessions(this, InstantSource.system());

    public Coordinator(EngineOptions options, FileAccess access) {
        this.options = options;
        this.access = access;
        this.budget = new MemoryBudget(options.memory());
        this.storage = new Storage(budget, options.cache());
        this.worker = new Worker(storage, budget, options.threads());
        this.queries = new QueryRegistry(options.timeout());
    }

    /// A session that lasts as long as its caller keeps it.
    public Session newSession() {
        return new Session(this, InstantSource.system());
    }

    public NamedSessions sessions() {
        return sessions;
    }

    public QueryRegistry queries() {
        return queries;
    }

    public List<WorkerInfo> workers() {
        return List.of(new WorkerInfo("local", options.threads(), budget.limit(), budget.used()));
    }

    /// The one place where a plan leaves the coordinator.
    Execution start(TaskGraph graph, ExecutionOptions execution, Cancellation cancellation) {
        return worker.start(graph, execution, cancellation);
    }

    /// For what planning needs of the engine: constants, samples and the text of kernels.
    Worker localWorker() {
        return worker;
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
        worker.close();
        storage.close();
        budget.close();
    }
}
