package dev.skein.scheduler;

import dev.skein.core.Cancellation;
import dev.skein.core.SkeinException;
import dev.skein.scheduler.Task.Outcome;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/// The tasks of one query. Cancellation is checked before every turn, and wakes the tasks that are blocked.
public final class TaskGroup {
    private final Executor pool;
    private final Cancellation cancellation;
    private final Set<Runnable> blocked = ConcurrentHashMap.newKeySet();

    TaskGroup(Executor pool, Cancellation cancellation) {
        this.pool = pool;
        this.cancellation = cancellation;
        cancellation.onCancel(() -> blocked.forEach(this::wake));
    }

    /// Runs the tasks in parallel, and then `afterwards` on a pool thread, once every one of them is closed, whether
    /// or not the query was cancelled. `afterwards` must not throw.
    public void run(List<? extends Task> tasks, Runnable afterwards) {
        if (tasks.isEmpty()) {
            pool.execute(afterwards);
        }
        AtomicInteger running = new AtomicInteger(tasks.size());
        for (Task task : tasks) {
            pool.execute(new Turns(task, () -> {
                if (running.decrementAndGet() == 0) {
                    afterwards.run();
                }
            }));
        }
    }

    private void wake(Runnable turns) {
        if (blocked.remove(turns)) {
            pool.execute(turns);
        }
    }

    private final class Turns implements Runnable {
        private final Task task;
        private final Runnable ended;

        Turns(Task task, Runnable ended) {
            this.task = task;
            this.ended = ended;
        }

        @Override
        public void run() {
            switch (takeTurn()) {
                case Outcome.More _ -> pool.execute(this);
                case Outcome.Blocked(CompletableFuture<?> until) -> park(until);
                case Outcome.Done _ -> end();
            }
        }

        private Outcome takeTurn() {
            try {
                return cancellation.reason() == null ? cancellation.during(task::run) : Outcome.DONE;
            } catch (Throwable failure) {
                cancellation.cancel(SkeinException.from(failure));
                return Outcome.DONE;
            }
        }

        private void park(CompletableFuture<?> until) {
            blocked.add(this);
            var _ = until.whenComplete((_, _) -> wake(this));
            if (cancellation.reason() != null) {
                wake(this);
            }
        }

        private void end() {
            try {
                task.close();
            } catch (Throwable failure) {
                cancellation.cancel(SkeinException.from(failure));
            }
            ended.run();
        }
    }
}
