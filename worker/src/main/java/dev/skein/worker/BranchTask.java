package dev.skein.worker;

import dev.skein.operators.Sink;
import dev.skein.scheduler.Task;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Claims a branch's morsels and drives them to the sink. A turn ends after a few milliseconds, in the middle of a
/// morsel if need be, and cancellation is checked between any two batches.
final class BranchTask implements Task {
    private static final long TURN_NANOS = 2_000_000;
    private static final int STEPS_PER_CLOCK_READING = 16;
    private static final long NO_MORSEL = -1;

    private final PipelineRun.Shared shared;
    private final Supplier<Sink.Writer> writers;
    private @Nullable Driver driver;
    private long morsel = NO_MORSEL;

    BranchTask(PipelineRun.Shared shared, Supplier<Sink.Writer> writers) {
        this.shared = shared;
        this.writers = writers;
    }

    @Override
    public Outcome run() {
        long deadline = System.nanoTime() + TURN_NANOS;
        Sink sink = shared.pipeline().sink();
        for (int steps = 1; steps % STEPS_PER_CLOCK_READING != 0 || System.nanoTime() - deadline < 0; steps++) {
            shared.cancellation().check();
            boolean starting = morsel == NO_MORSEL;
            if (starting) {
                morsel = shared.morsels().next().getAndIncrement();
                if (morsel >= shared.morsels().end() || !sink.wants(morsel)) {
                    return Outcome.DONE;
                }
            }
            if (driver == null) {
                driver = new Driver(shared, writers.get());
            }
            if (starting) {
                driver.open(morsel - shared.morsels().first());
            }
            CompletableFuture<?> room = driver.writer().backPressure(morsel);
            if (room != null) {
                return new Outcome.Blocked(room);
            }
            if (!sink.wants(morsel) || !driver.advance(morsel)) {
                driver.writer().endMorsel(morsel);
                morsel = NO_MORSEL;
            }
        }
        return Outcome.MORE;
    }

    @Override
    public void close() {
        if (driver != null) {
            driver.close();
        }
    }
}
