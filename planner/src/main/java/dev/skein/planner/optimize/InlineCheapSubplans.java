package dev.skein.planner.optimize;

import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.optimize.estimate.Estimate;
import dev.skein.planner.optimize.estimate.Estimator;
import dev.skein.planner.optimize.order.Costs;
import dev.skein.planner.optimize.plan.Determinism;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.PlanRewrite;
import dev.skein.planner.optimize.scalar.Simplifier;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;

/// Replaces the references to a shared subplan by its definition, where computing it again is cheaper than storing it.
///
///     Shared t JOIN Shared t, where t = Filter(Scan)   =>   Filter(Scan) JOIN Filter(Scan)
///
/// One that is not deterministic stays shared, so that all its readers see the same rows.
final class InlineCheapSubplans extends PlanRewrite {
    /// Filters and join filters reach into a copy but not into stored rows, so sharing must win by this factor.
    private static final double SHARING_MARGIN = 2;
    /// Copies of copies would otherwise grow exponentially.
    private static final int MAX_COPIED_NODES = 40;

    private final Map<Integer, Integer> uses = new HashMap<>();
    private final Map<Integer, RelNode> decided = new HashMap<>();
    private final Determinism determinism = new Determinism();
    private final PushFiltersDown pushFiltersDown;
    private final Estimator estimator;

    private InlineCheapSubplans(Simplifier simplifier, Estimator estimator) {
        this.pushFiltersDown = new PushFiltersDown(simplifier);
        this.estimator = estimator;
    }

    static RelNode apply(RelNode plan, Simplifier simplifier, Estimator estimator) {
        InlineCheapSubplans pass = new InlineCheapSubplans(simplifier, estimator);
        pass.countUses(plan);
        // What storing costs depends on the columns that are read.
        return pass.uses.isEmpty() ? plan : pass.rewrite(PruneColumns.apply(plan));
    }

    @Override
    public RelNode rewrite(RelNode rel) {
        if (!(rel instanceof SharedScan scan)) {
            return rewriteInputs(rel);
        }
        RelNode result = decided.get(scan.sharedId());
        if (result == null) {
            RelNode definition = rewrite(scan.definition());
            boolean share = scan.required() || isWorthSharing(definition, uses.getOrDefault(scan.sharedId(), 1));
            result = share ? scan.withDefinition(definition) : definition;
            decided.put(scan.sharedId(), result);
        }
        return result;
    }

    private void countUses(RelNode rel) {
        if (rel instanceof SharedScan scan && uses.merge(scan.sharedId(), 1, Integer::sum) == 1) {
            countUses(scan.definition());
        }
        rel.getInputs().forEach(this::countUses);
    }

    private boolean isWorthSharing(RelNode definition, int readers) {
        // Even with one reader: that reader may itself be copied.
        if (!determinism.holdsFor(definition)
                || size(definition) > MAX_COPIED_NODES
                || aggregatesJoin(definition, false)) {
            return true;
        }
        Estimate estimate = estimator.of(pushFiltersDown.rewrite(definition));
        double storing = Costs.spool(estimate.rows(), Estimator.width(definition)) * (readers + 1);
        return estimate.work() * (readers - 1) > storing * SHARING_MARGIN;
    }

    /// The size of a join is the least certain of the estimates, while its groups cost less to store than they cost to
    /// make. A union is left to the estimates, since each reader may want only one of its inputs.
    private static boolean aggregatesJoin(RelNode rel, boolean belowAggregate) {
        if (rel instanceof HashJoin && belowAggregate) {
            return true;
        }
        return rel.getInputs().size() == 1
                && aggregatesJoin(rel.getInput(0), belowAggregate || rel instanceof Aggregate);
    }

    private static int size(RelNode rel) {
        return 1 + rel.getInputs().stream().mapToInt(InlineCheapSubplans::size).sum();
    }
}
