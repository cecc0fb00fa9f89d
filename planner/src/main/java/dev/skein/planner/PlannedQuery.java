package dev.skein.planner;

import dev.skein.core.plan.TaskGraph;
import dev.skein.planner.distribute.Cluster;
import java.util.function.Function;
import java.util.function.Supplier;

/// A query that is ready to run.
public final class PlannedQuery {
    private final TaskGraph graph;
    private final Function<Cluster, TaskGraph> distributed;
    private final Supplier<String> logicalPlan;

    PlannedQuery(TaskGraph graph, Function<Cluster, TaskGraph> distributed, Supplier<String> logicalPlan) {
        this.graph = graph;
        this.distributed = distributed;
        this.logicalPlan = logicalPlan;
    }

    /// The graph for one worker.
    public TaskGraph graph() {
        return graph;
    }

    public TaskGraph graphFor(Cluster cluster) {
        return distributed.apply(cluster);
    }

    /// The optimized logical plan as EXPLAIN shows it, printed when asked for.
    public String logicalPlan() {
        return logicalPlan.get();
    }
}
