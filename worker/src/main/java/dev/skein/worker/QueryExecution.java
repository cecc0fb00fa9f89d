package dev.skein.worker;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.OperatorProfile;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.shuffle.Mesh;
import dev.skein.exchange.shuffle.Parcel;
import dev.skein.exchange.spool.OrderedStream;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.operators.stream.ResultSink;
import dev.skein.scheduler.Scheduler;
import dev.skein.scheduler.Task;
import dev.skein.scheduler.TaskGroup;
import dev.skein.storage.Storage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// Runs a query's pipelines one after the other, each on all threads. The thread that ends a phase starts the next.
final class QueryExecution implements Fragment {
    private final QueryResources resources;
    private final int resultStage;
    private final TaskGroup tasks;
    private final OrderedStream stream;
    private final int threads;
    private final Deque<Work> pending = new ArrayDeque<>();
    private @Nullable PipelineRun running;
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private final PageBatch batch = new PageBatch();
    private Spool.@Nullable Taken current;

    QueryExecution(TaskGraph graph, Storage storage, Scheduler scheduler, QueryResources resources) {
        this.resources = resources;
        this.threads = scheduler.threads();
        this.resultStage = graph.stages().getLast().id();
        this.tasks = scheduler.newGroup(resources.cancellation());
        Spool result = resources
                .context(resources.resultMeter())
                .newSpool(graph.stages().getLast().output().types());
        this.stream = new OrderedStream(result, resources.cancellation());
        // On a pool thread, whose stack has room for the deepest plan.
        Task setUp = () -> {
            pending.addAll(StageBuilder.build(graph, storage, resources, new ResultSink(result, stream)));
            return Task.Outcome.DONE;
        };
        tasks.run(List.of(setUp), this::startNextPhase);
    }

    private void take(Work work) {
        switch (work) {
            case Pipeline pipeline -> running = new PipelineRun(pipeline, resources, threads);
            case Work.Loop loop -> {
                List<Work> round = loop.nextRound().get();
                if (!round.isEmpty()) {
                    pending.push(loop);
                    round.reversed().forEach(pending::push);
                }
            }
        }
    }

    private void startNextPhase() {
        try {
            while (running != null || !pending.isEmpty()) {
                resources.cancellation().check();
                if (running == null) {
                    take(pending.remove());
                    continue;
                }
                List<Task> phase = running.nextPhase();
                if (phase == null) {
                    running = null;
                } else if (!phase.isEmpty()) {
                    tasks.run(phase, this::startNextPhase);
                    return;
                }
            }
        } catch (Throwable failure) {
            resources.cancellation().cancel(SkeinException.from(failure));
        }
        running = null;
        pending.clear();
        if (resources.cancellation().reason() != null) {
            resources.closeOperators();
        } else {
            resources.mesh().finish();
        }
        stream.end();
        stopped.complete(true);
    }

    @Override
    public @Nullable Batch next() {
        Spool.Taken taken = advance();
        return taken == null ? null : batch.all(taken.page());
    }

    @Override
    public @Nullable Parcel nextParcel() {
        Spool.Taken taken = advance();
        return taken == null ? null : Parcel.of(resultStage, taken.partition(), taken.page());
    }

    @Override
    public boolean isReady() {
        return stream.isReady();
    }

    private Spool.@Nullable Taken advance() {
        if (current != null) {
            current.page().close();
            current = null;
        }
        current = stream.take();
        return current;
    }

    @Override
    public Mesh mesh() {
        return resources.mesh();
    }

    @Override
    public Map<Integer, OperatorProfile> profile() {
        return resources.profile();
    }

    @Override
    public void close() {
        resources.cancellation().cancel(new SkeinException(ErrorCode.CANCELLED, "The query's result was closed"));
        stopped.join();
        resources.close();
    }
}
