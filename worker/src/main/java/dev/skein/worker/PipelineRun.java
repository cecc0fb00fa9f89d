package dev.skein.worker;

import dev.skein.core.Cancellation;
import dev.skein.operators.Operator;
import dev.skein.operators.Sink;
import dev.skein.operators.Source;
import dev.skein.operators.Step;
import dev.skein.scheduler.Task;
import dev.skein.worker.QueryResources.Meter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Takes one pipeline through its phases: each branch, and then the sink's finishing steps.
final class PipelineRun {
    /// What the tasks of one branch share.
    record Shared(
            Pipeline pipeline,
            Pipeline.Branch branch,
            Source source,
            List<Supplier<Operator>> operators,
            Morsels morsels,
            Cancellation cancellation,
            boolean timed) {}

    private final Pipeline pipeline;
    private final QueryResources resources;
    private final int threads;
    /// A writer for each task, kept from branch to branch.
    private final Sink.@Nullable Writer[] writers;

    private @Nullable Iterator<Supplier<Step>> steps;
    private int nextBranch;

    PipelineRun(Pipeline pipeline, QueryResources resources, int threads) {
        this.pipeline = pipeline;
        this.resources = resources;
        this.threads = threads;
        this.writers = new Sink.Writer[threads];
    }

    /// The tasks of the next phase, once those of the last have ended; null when the pipeline is finished.
    @Nullable
    List<Task> nextPhase() {
        if (nextBranch < pipeline.branches().size() && pipeline.sink().wants(Morsels.firstPlace(nextBranch))) {
            CompletableFuture<?> ready = pipeline.branches().get(nextBranch).ready();
            return ready.isDone()
                    ? branchTasks(nextBranch++)
                    : List.of(() -> ready.isDone() ? Task.Outcome.DONE : new Task.Outcome.Blocked(ready));
        }
        if (steps == null) {
            pipeline.releases().forEach(Runnable::run);
        }
        long start = System.nanoTime();
        if (steps == null) {
            steps = pipeline.sink().finishingSteps().iterator();
        }
        List<Task> tasks = steps.hasNext() ? stepTasks(steps.next().get()) : null;
        pipeline.sinkMeter().nanos().add(System.nanoTime() - start);
        return tasks;
    }

    private List<Task> branchTasks(int number) {
        Pipeline.Branch branch = pipeline.branches().get(number);
        Source source = branch.source().get();
        Morsels morsels = Morsels.of(source, number, pipeline.sink(), resources.mesh());
        List<Supplier<Operator>> operators =
                branch.links().stream().map(link -> link.prepare().get()).toList();
        Shared shared = new Shared(
                pipeline,
                branch,
                source,
                operators,
                morsels,
                resources.cancellation(),
                resources.options().profile());
        List<Task> tasks = new ArrayList<>();
        int wanted = pipeline.sink().wantsOneTask(morsels.expected()) ? 1 : threads;
        for (int index = 0; index < Math.min(wanted, morsels.expected()); index++) {
            int slot = index;
            tasks.add(new BranchTask(shared, () -> writer(slot)));
        }
        return tasks;
    }

    private Sink.Writer writer(int slot) {
        Sink.Writer writer = writers[slot];
        if (writer == null) {
            writer = pipeline.sink().newWriter();
            writers[slot] = writer;
        }
        return writer;
    }

    private List<Task> stepTasks(Step step) {
        AtomicInteger next = new AtomicInteger();
        List<Task> tasks = new ArrayList<>();
        for (int index = 0; index < Math.min(threads, step.units()); index++) {
            tasks.add(new StepTask(step, next, pipeline.sinkMeter()));
        }
        return tasks;
    }

    /// Runs one unit of a step in each turn.
    private static final class StepTask implements Task {
        private final Step step;
        private final AtomicInteger next;
        private final Meter meter;
        private @Nullable IntConsumer worker;

        StepTask(Step step, AtomicInteger next, Meter meter) {
            this.step = step;
            this.next = next;
            this.meter = meter;
        }

        @Override
        public Outcome run() {
            int unit = next.getAndIncrement();
            if (unit < step.units()) {
                long start = System.nanoTime();
                if (worker == null) {
                    worker = step.worker().get();
                }
                worker.accept(unit);
                meter.nanos().add(System.nanoTime() - start);
            }
            return next.get() < step.units() ? Outcome.MORE : Outcome.DONE;
        }
    }
}
