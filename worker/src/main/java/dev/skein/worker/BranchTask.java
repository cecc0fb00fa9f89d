package dev.skein.worker;

import dev.skein.exchange.shuffle.ShardQueue;
import dev.skein.operators.Sink;
import dev.skein.scheduler.Task;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Claims a branch's morsels and drives them to the sink. A turn ends after a few milliseconds, in the middle of a
/// morsel if need be, and cancellation is checked between any two batches.
final class BranchTask implements Task {
    private static final long TURN_NANOS = 2_000_000;
    private static final int STEPS_PER_CLOCK_READING = 8;

    private final PipelineRun.Shared shared;
    private final Supplier<Sink.Writer> writers;
    private @Nullable Driver driver;
    private boolean inMorsel;
    private long place;

    BranchTask(PipelineRun.Shared shared, Supplier<Sink.Writer> writers) {
        this.shared = shared;
        this.writers = writers;
    }

    @Override
    public Outcome run() {
        long deadline = System.nanoTime() + TURN_NANOS;
        for (int steps = 1; steps % STEPS_PER_CLOCK_READING != 0 || System.nanoTime() - deadline < 0; steps++) {
            shared.cancellation().check();
            Outcome outcome = inMorsel && driver != null ? advance(driver) : startMorsel();
            if (!(outcome instanceof Outcome.More)) {
                return outcome;
            }
        }
        return Outcome.MORE;
    }

    private Outcome startMorsel() {
        long morsel = shared.morsels().claim();
        if (morsel < 0) {
            return morsel == ShardQueue.NONE_LEFT
                    ? Outcome.DONE
                    : new Outcome.Blocked(shared.morsels().retry());
        }
        if (driver == null) {
            driver = new Driver(shared, writers.get());
        }
        driver.open(morsel);
        place = shared.morsels().placeOf(morsel);
        inMorsel = true;
        return Outcome.MORE;
    }

    private Outcome advance(Driver running) {
        CompletableFuture<?> room = running.writer().backPressure(place);
        if (room != null) {
            return new Outcome.Blocked(room);
        }
        if (!shared.pipeline().sink().wants(place) || !running.advance(place)) {
            running.writer().endMorsel(place);
            inMorsel = false;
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
