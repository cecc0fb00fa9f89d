package dev.skein.planner.optimize;

import dev.skein.planner.Runner;
import dev.skein.planner.optimize.estimate.Estimator;
import dev.skein.planner.optimize.scalar.Simplifier;
import dev.skein.planner.optimize.unnest.Unnesting;
import org.apache.calcite.rel.RelNode;

/// Runs the passes, each once, in the order in which one prepares the next.
public final class Optimizer {
    private Optimizer() {}

    /// Returns a plan that can be lowered. Unless `enabled`, it does only what that takes: subqueries become joins,
    /// and columns that nobody reads are dropped, since they may be of a type that cannot be read.
    public static RelNode optimize(RelNode bound, Runner runner, boolean enabled) {
        if (!enabled) {
            return PruneColumns.apply(Unnesting.apply(bound, expression -> expression));
        }
        Simplifier simplifier = new Simplifier(runner);
        Estimator estimator = new Estimator();
        RelNode plan = Unnesting.apply(bound, simplifier::simplify);
        plan = ShareRepeatedSubplans.apply(plan);
        plan = InlineCheapSubplans.apply(plan, simplifier, estimator);
        plan = new SimplifyOuterJoins().rewrite(plan);
        plan = new PushFiltersDown(simplifier).rewrite(plan);
        plan = PushFiltersIntoShared.apply(plan, simplifier);
        plan = new PushAggregateThroughUnion(estimator).rewrite(plan);
        plan = new DropDependentKeys().rewrite(plan);
        plan = new ShareSumsOfOffsets().rewrite(plan);
        plan = PruneColumns.apply(plan);
        plan = new PushAggregateBelowJoin(estimator).rewrite(plan);
        RelNode ordered = new OrderJoins(estimator).rewrite(plan);
        return ordered.equals(plan) ? plan : PruneColumns.apply(ordered);
    }
}
