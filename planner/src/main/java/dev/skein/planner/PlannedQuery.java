package dev.skein.planner;

import dev.skein.core.plan.TaskGraph;
import java.util.function.Supplier;

/// A query that is ready to run.
public final class PlannedQuery {
    private final TaskGraph graph;
    private final Supplier<String> logicalPlan;

    PlannedQuery(TaskGraph graph, Supplier<String> logicalPlan) {
        this.graph = graph;
        this.logicalPlan = logicalPlan;
    }

    public TaskGraph graph() {
        return graph;
    }

    /// The optimized logical plan as EXPLAIN shows it, printed when asked for.
    public String logicalPlan() {
        return logicalPlan.get();
    }
}
