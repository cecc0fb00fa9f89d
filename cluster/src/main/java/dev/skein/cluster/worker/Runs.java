package dev.skein.cluster.worker;

import dev.skein.cluster.Log;
import dev.skein.cluster.wire.Endpoint;
import dev.skein.cluster.wire.Frame;
import dev.skein.cluster.wire.Message;
import dev.skein.cluster.wire.ParcelReceiver;
import dev.skein.cluster.wire.ParcelSender;
import dev.skein.cluster.wire.TablePage;
import dev.skein.coordinator.WorkerInfo;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.Cancellation;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Members;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.plan.TaskGraphJson;
import dev.skein.storage.Table;
import dev.skein.worker.Worker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/// The queries that this worker takes part in. Thread-safe.
final class Runs {
    private final Endpoint self;
    private final Worker worker;
    private final FileAccess access;
    private final SuppliedTables supplied;
    private final Peers peers;
    private final Executor threads;
    private final Consumer<Message> coordinator;

    /// Guarded by this, as are the counters.
    private final Map<String, Run> running = new HashMap<>();

    private long started;
    private long bytesSent;
    private long shardsAdopted;
    private boolean closed;

    Runs(
            Endpoint self,
            Worker worker,
            FileAccess access,
            SuppliedTables supplied,
            Peers peers,
            Executor threads,
            Consumer<Message> coordinator) {
        this.self = self;
        this.worker = worker;
        this.access = access;
        this.supplied = supplied;
        this.peers = peers;
        this.threads = threads;
        this.coordinator = coordinator;
    }

    /// Returns when the coordinator has ended the query, and all that it held here is free. A run that fails breaks
    /// none of its streams, so that no peer reports a loss before the coordinator has heard the cause.
    void run(Message.Start start, String graph, ParcelSender result) throws InterruptedException {
        try (SuppliedTables.Inbox inbox = supplied.open(start.run())) {
            run(start, graph, inbox, result);
        }
    }

    void accept(TablePage page) throws InterruptedException {
        supplied.accept(page);
    }

    private void run(Message.Start start, String graph, SuppliedTables.Inbox inbox, ParcelSender result)
            throws InterruptedException {
        Run run;
        try {
            run = begin(start, graph, parsed -> inbox.tables(parsed, result.cancelled()));
        } catch (RuntimeException | Error failure) {
            report(start, SkeinException.from(failure));
            throw failure;
        }
        try (run) {
            var _ = result.cancelled().thenRun(run::release);
            try {
                run.pullFromPeers(peers, threads);
                run.sendResult(self.name(), result);
                Log.info(() -> "query=" + start.query() + " finished here");
            } catch (RuntimeException | Error failure) {
                report(start, SkeinException.from(failure));
            }
            result.close();
            run.awaitRelease();
        } finally {
            end(start, run);
        }
    }

    private Run begin(Message.Start start, String json, Function<TaskGraph, List<Table>> awaitTables) {
        int position = start.workers().indexOf(self);
        if (position < 0) {
            throw Frame.malformed(null);
        }
        TaskGraph graph = TaskGraphJson.read(json);
        graph.scans().forEach(scan -> scan.table().files().forEach(file -> access.checkForWorker(file.path())));
        List<Table> tables = awaitTables.apply(graph);
        Members members =
                new Members(start.workers().stream().map(Endpoint::name).toList(), position, start.tinyShards());
        Cancellation cancellation = new Cancellation();
        synchronized (this) {
            if (closed) {
                throw ParcelReceiver.lost(self, "it was stopped");
            }
            if (running.containsKey(start.run())) {
                throw Frame.malformed(null);
            }
            Run run = new Run(start, worker.start(graph, start.options(), cancellation, members, tables), cancellation);
            running.put(start.run(), run);
            started++;
            notifyAll();
            return run;
        }
    }

    private void report(Message.Start start, SkeinException failure) {
        Log.failure(start.query(), failure);
        coordinator.accept(new Message.Failed(start.run(), failure.code(), failure.getMessage()));
    }

    private synchronized void end(Message.Start start, Run run) {
        running.remove(start.run());
        bytesSent += run.mesh().bytesSent();
        shardsAdopted += run.mesh().shardsAdopted();
    }

    /// A peer may ask before the coordinator's message is here. If that never comes, the peer gives up with the query.
    void supply(Message.Pull pull, ParcelSender peer) throws InterruptedException {
        var _ = peer.cancelled().thenRun(this::wake);
        Run run;
        synchronized (this) {
            while ((run = running.get(pull.run())) == null) {
                if (closed || peer.cancelled().isDone()) {
                    return;
                }
                wait();
            }
        }
        run.supply(pull.peer(), peer);
    }

    private synchronized void wake() {
        notifyAll();
    }

    synchronized WorkerInfo.Activity activity() {
        return new WorkerInfo.Activity(running.size(), started, bytesSent, shardsAdopted);
    }

    void close() {
        List<Run> all;
        synchronized (this) {
            closed = true;
            notifyAll();
            all = List.copyOf(running.values());
        }
        supplied.abandon();
        all.forEach(run -> run.stop(ParcelReceiver.lost(self, "it was stopped")));
    }
}
