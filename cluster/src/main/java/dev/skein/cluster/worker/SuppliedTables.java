package dev.skein.cluster.worker;

import dev.skein.cluster.wire.TablePage;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.TableSpec;
import dev.skein.core.plan.TaskGraph;
import dev.skein.exchange.spool.Page;
import dev.skein.operators.table.MemoryTable;
import dev.skein.storage.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// The session tables that coordinators send for their runs. Each run has its own copy, of the columns that it reads.
/// Thread-safe.
final class SuppliedTables {
    /// How long a page waits for its run, which was started just before it was sent.
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final MemoryBudget budget;
    private final Map<String, Inbox> inboxes = new HashMap<>();

    SuppliedTables(MemoryBudget budget) {
        this.budget = budget;
    }

    synchronized Inbox open(String run) {
        Inbox inbox = new Inbox(run);
        inboxes.putIfAbsent(run, inbox);
        notifyAll();
        return inbox;
    }

    void accept(TablePage page) throws InterruptedException {
        await(page.supply().run()).add(page);
    }

    private synchronized Inbox await(String run) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Inbox inbox;
        while ((inbox = inboxes.get(run)) == null) {
            if (deadline - System.nanoTime() <= 0) {
                throw ended();
            }
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return inbox;
    }

    private synchronized void remove(Inbox inbox) {
        inboxes.remove(inbox.run, inbox);
    }

    /// Ends the wait of every run whose tables have not all arrived.
    synchronized void abandon() {
        inboxes.values().forEach(inbox -> inbox.complete.complete(false));
    }

    private static SkeinException ended() {
        return new SkeinException(ErrorCode.CANCELLED, "The query ended before its tables had arrived");
    }

    /// One run's tables. It is closed once nothing reads them.
    final class Inbox implements AutoCloseable {
        private final String run;
        private final MemoryAccount account = budget.account("A session's table");
        private final Map<String, List<Page>> pages = new HashMap<>();
        private final CompletableFuture<Boolean> complete = new CompletableFuture<>();

        private Inbox(String run) {
            this.run = run;
        }

        private synchronized void add(TablePage sent) {
            if (complete.isDone()) {
                throw ended();
            }
            if (sent.read(account) instanceof Page page) {
                pages.computeIfAbsent(sent.supply().table(), _ -> new ArrayList<>())
                        .add(page);
            } else {
                complete.complete(true);
            }
        }

        /// Waits for the tables that the graph reads from memory, unless `cancelled` completes first.
        List<Table> tables(TaskGraph graph, CompletableFuture<?> cancelled) {
            Set<TableSpec> specs = graph.columnsInMemory().keySet();
            var _ = cancelled.thenRun(() -> complete.complete(false));
            if (!specs.isEmpty() && !complete.join()) {
                throw ended();
            }
            synchronized (this) {
                return specs.stream()
                        .map(spec -> MemoryTable.borrowing(spec, pages.getOrDefault(spec.held(), List.of()), budget))
                        .toList();
            }
        }

        @Override
        public void close() {
            remove(this);
            synchronized (this) {
                complete.complete(false);
                account.close();
            }
        }
    }
}
