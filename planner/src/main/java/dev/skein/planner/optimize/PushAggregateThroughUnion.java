package dev.skein.planner.optimize;

import dev.skein.core.plan.Expr;
import dev.skein.planner.optimize.estimate.Estimator;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.PlanRewrite;
import dev.skein.planner.optimize.plan.Rels;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalUnion;

/// Aggregates each branch of a UNION ALL that has few groups. A key that is constant in a branch then costs nothing for
/// each row, and the branch's aggregate may go on below its join.
///
///     Aggregate by k: count(*)         Aggregate by k: sum(n)
///       a UNION ALL b            =>      Aggregate by k: n = count(*) (a) UNION ALL the same of b
final class PushAggregateThroughUnion extends PlanRewrite {
    /// The groups are aggregated twice, which must cost next to nothing.
    private static final double MIN_ROWS_PER_GROUP = 100;

    private static final double MIN_ROWS = 10_000;

    private final Estimator estimator;

    PushAggregateThroughUnion(Estimator estimator) {
        this.estimator = estimator;
    }

    @Override
    public RelNode rewrite(RelNode rel) {
        RelNode rewritten = rewriteInputs(rel);
        if (!(rewritten instanceof Aggregate aggregate) || aggregate.getGroupCount() == 0) {
            return rewritten;
        }
        RelNode input = aggregate.getInput();
        if (!((input instanceof Project project ? project.getInput() : input) instanceof Union union)) {
            return aggregate;
        }
        List<Expr> inputs = input instanceof Project project ? Rels.expressions(project) : Columns.of(input);
        List<AggregateCall> calls = aggregate.getAggCallList();
        if (!calls.stream().allMatch(call -> PushAggregateBelowJoin.isDivisible(call, inputs))) {
            return aggregate;
        }
        int keys = aggregate.getGroupCount();
        List<RelNode> partials = new ArrayList<>();
        union.getInputs().forEach(branch -> partials.add(Rels.aggregate(Rels.project(branch, inputs), keys, calls)));
        RelNode groups = LogicalUnion.create(partials, true);
        double rows = estimator.of(union).rows();
        return rows < MIN_ROWS || rows < estimator.of(groups).rows() * MIN_ROWS_PER_GROUP
                ? aggregate
                : PushAggregateBelowJoin.combine(groups, Columns.of(groups, 0, keys), calls, keys);
    }
}
