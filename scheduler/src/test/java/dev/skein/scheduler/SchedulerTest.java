package dev.skein.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.scheduler.Task.Outcome;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SchedulerTest {
    private final Scheduler scheduler = new Scheduler(1);

    @AfterEach
    void close() {
        scheduler.close();
    }

    private CompletableFuture<Boolean> run(Cancellation cancellation, List<Task> tasks) {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        scheduler.newGroup(cancellation).run(tasks, () -> ended.complete(true));
        return ended;
    }

    @Test
    void aShortQueryOvertakesEndlessOnesWithMoreTasks() {
        Cancellation endless = new Cancellation();
        AtomicInteger endlessTurns = new AtomicInteger();
        CompletableFuture<Boolean> first = run(endless, Collections.nCopies(200, () -> {
            endlessTurns.incrementAndGet();
            spin(200_000);
            return Outcome.MORE;
        }));
        AtomicInteger before = new AtomicInteger();
        AtomicInteger after = new AtomicInteger();
        AtomicInteger turns = new AtomicInteger();
        run(new Cancellation(), List.of(() -> {
                    (turns.getAndIncrement() == 0 ? before : after).set(endlessTurns.get());
                    return turns.get() < 50 ? Outcome.MORE : Outcome.DONE;
                }))
                .join();

        // Taking turns task by task would have given the endless query 10,000.
        assertThat(after.get() - before.get()).isLessThan(5_000);
        endless.cancel(new SkeinException(ErrorCode.CANCELLED, "stop"));
        assertThat(first.join()).isTrue();
    }

    private static void spin(long nanos) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < nanos) {
            Thread.onSpinWait();
        }
    }

    @Test
    void aBlockedTaskHoldsNoThreadAndResumes() {
        CompletableFuture<Boolean> signal = new CompletableFuture<>();
        CompletableFuture<Boolean> waiting =
                run(new Cancellation(), List.of(() -> signal.isDone() ? Outcome.DONE : new Outcome.Blocked(signal)));
        run(new Cancellation(), List.of(() -> Outcome.DONE)).join();
        assertThat(waiting).isNotDone();

        signal.complete(true);
        assertThat(waiting.join()).isTrue();
    }

    @Test
    void aFailureStopsAndClosesEveryTaskOfItsQuery() {
        AtomicInteger closed = new AtomicInteger();
        Task blocked = new Task() {
            @Override
            public Outcome run() {
                return new Outcome.Blocked(new CompletableFuture<>());
            }

            @Override
            public void close() {
                closed.incrementAndGet();
            }
        };
        Task failing = () -> {
            throw new SkeinException(ErrorCode.OVERFLOW, "too large");
        };
        Cancellation cancellation = new Cancellation();
        run(cancellation, List.of(blocked, failing, blocked)).join();

        assertThat(closed).hasValue(2);
        assertThat(cancellation.reason().code()).isEqualTo(ErrorCode.OVERFLOW);
    }
}
