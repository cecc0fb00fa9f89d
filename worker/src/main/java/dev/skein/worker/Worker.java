package dev.skein.worker;

import static java.util.Objects.requireNonNull;

import dev.skein.core.Cancellation;
import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.Members;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.shuffle.Mesh;
import dev.skein.operators.ExecutionOptions;
import dev.skein.operators.kernel.Predicate;
import dev.skein.operators.kernel.Program;
import dev.skein.scheduler.Scheduler;
import dev.skein.storage.Storage;
import dev.skein.storage.Table;
import java.util.List;

/// Runs task graphs on one process's threads, storage and memory. Thread-safe.
public final class Worker implements AutoCloseable {
    private static final long MIN_HEAP_ALLOWANCE = 1L << 20;
    private static final long MAX_HEAP_ALLOWANCE = 64L << 20;
    private static final int BUDGET_PER_ALLOWANCE = 48;
    /// For a condition that fails on a row of the sample.
    private static final double UNKNOWN_SELECTIVITY = 0.25;

    private final Storage storage;
    private final MemoryBudget budget;
    private final Scheduler scheduler;

    public Worker(Storage storage, MemoryBudget budget, int threads) {
        this.storage = storage;
        this.budget = budget;
        this.scheduler = new Scheduler(threads);
    }

    /// Starts a query, which stops when `cancellation` is cancelled or the execution is closed.
    public Execution start(TaskGraph graph, ExecutionOptions options, Cancellation cancellation) {
        return start(graph, options, cancellation, Members.ALONE);
    }

    /// Starts this worker's part of a query. A transport must connect its mesh to those of the other members.
    public Fragment start(TaskGraph graph, ExecutionOptions options, Cancellation cancellation, Members members) {
        return start(graph, options, cancellation, members, List.of());
    }

    /// The same, for a graph that reads tables which another process has `supplied`.
    public Fragment start(
            TaskGraph graph,
            ExecutionOptions options,
            Cancellation cancellation,
            Members members,
            List<Table> supplied) {
        long heapAllowance = Math.clamp(
                Math.min(
                                budget.limit() / BUDGET_PER_ALLOWANCE,
                                Runtime.getRuntime().maxMemory() / 8)
                        / scheduler.threads(),
                MIN_HEAP_ALLOWANCE,
                MAX_HEAP_ALLOWANCE);
        Mesh mesh = new Mesh(graph, members, options.batchRows(), budget.account("An exchange"));
        QueryResources resources = new QueryResources(options, budget, heapAllowance, mesh);
        cancellation.onCancel(() -> resources.cancellation().cancel(requireNonNull(cancellation.reason())));
        return new QueryExecution(
                graph, supplied.isEmpty() ? storage : storage.holding(supplied), scheduler, resources);
    }

    /// The value of an expression that reads no column.
    public Value evaluate(Expr constant) {
        return Program.compile(List.of(constant), ExecutionOptions.DEFAULT)
                .newEvaluator()
                .evaluate(Batch.of(1))
                .column(0)
                .value(0);
    }

    /// The share of a table's sample for which a condition is true. One that no row meets counts as half a row.
    public double selectivity(Table table, Expr condition) {
        Batch sample = table.sample();
        if (sample.rowCount() == 0) {
            return 1;
        }
        try {
            int count = Predicate.compile(List.of(condition), ExecutionOptions.DEFAULT)
                    .newSelector()
                    .select(sample, new int[Batch.MAX_ROWS]);
            return Math.max(0.5, count) / sample.rowCount();
        } catch (SkeinException failed) {
            return UNKNOWN_SELECTIVITY;
        }
    }

    /// The kernels of each operator that has any, for EXPLAIN.
    public String describeKernels(TaskGraph graph) {
        return KernelListing.of(graph);
    }

    @Override
    public void close() {
        scheduler.close();
    }
}
