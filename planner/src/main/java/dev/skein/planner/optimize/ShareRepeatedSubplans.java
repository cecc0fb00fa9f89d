package dev.skein.planner.optimize;

import dev.skein.planner.algebra.Recursion;
import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.algebra.SourceScan;
import dev.skein.planner.optimize.plan.Determinism;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.PlanRewrite;
import dev.skein.planner.optimize.plan.Rels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;

/// Makes one shared subplan of an aggregate that a query has written out more than once, as a view used twice is.
/// [InlineCheapSubplans] then decides, as it does for a CTE, whether storing its rows pays.
///
///     Aggregate(t) JOIN Aggregate(t)   =>   Shared s JOIN Shared s, where s = Aggregate(t)
final class ShareRepeatedSubplans extends PlanRewrite {
    /// Equal for nodes that compute the same. Inputs are given by the numbers of their own shapes.
    private record Shape(Class<?> kind, Object details, List<Integer> inputs) {}

    private final Map<Shape, Integer> numbers = new HashMap<>();
    private final IdentityHashMap<RelNode, Integer> numberOfNode = new IdentityHashMap<>();
    private final List<Aggregate> aggregates = new ArrayList<>();
    private final Set<Integer> sharedIds = new HashSet<>();
    private final Set<Integer> repeated = new HashSet<>();
    private final Map<Integer, RelNode> shared = new HashMap<>();
    private final Determinism determinism = new Determinism();
    private int nextSharedId;

    private ShareRepeatedSubplans() {}

    static RelNode apply(RelNode plan) {
        ShareRepeatedSubplans pass = new ShareRepeatedSubplans();
        pass.collect(plan);
        if (pass.aggregates.size() < 2) {
            return plan;
        }
        Set<Integer> seen = new HashSet<>();
        for (Aggregate aggregate : pass.aggregates) {
            if (!seen.add(pass.number(aggregate))) {
                pass.repeated.add(pass.number(aggregate));
            }
        }
        return pass.repeated.isEmpty() ? plan : pass.rewrite(plan);
    }

    @Override
    public RelNode rewrite(RelNode rel) {
        if (!(rel instanceof Aggregate)
                || !repeated.contains(number(rel))
                || !determinism.holdsFor(rel)
                || Recursion.variesByRound(rel)) {
            return rewriteInputs(rel);
        }
        RelNode scan = shared.get(number(rel));
        if (scan == null) {
            scan = new SharedScan(nextSharedId++, "repeated", rewriteInputs(rel));
            shared.put(number(rel), scan);
        }
        return scan;
    }

    private void collect(RelNode rel) {
        if (rel instanceof Aggregate aggregate) {
            aggregates.add(aggregate);
        } else if (rel instanceof SharedScan scan && sharedIds.add(scan.sharedId())) {
            nextSharedId = Math.max(nextSharedId, scan.sharedId() + 1);
            collect(scan.definition());
        }
        rel.getInputs().forEach(this::collect);
    }

    private int number(RelNode rel) {
        Integer number = numberOfNode.get(rel);
        if (number == null) {
            Shape shape = new Shape(
                    rel.getClass(),
                    details(rel),
                    rel.getInputs().stream().map(this::number).toList());
            number = numbers.computeIfAbsent(shape, _ -> numbers.size());
            numberOfNode.put(rel, number);
        }
        return number;
    }

    /// A node of any other kind equals only itself.
    private static Object details(RelNode rel) {
        return switch (rel) {
            case SourceScan scan -> scan.source().spec();
            case SharedScan scan -> scan.sharedId();
            case Filter filter -> Rels.conjuncts(filter);
            case Project project -> Rels.expressions(project);
            case HashJoin join -> List.of(join.kind(), join.expressions());
            case Aggregate aggregate -> List.of(aggregate.getGroupCount(), aggregate.getAggCallList());
            case Union _ -> List.of();
            default -> rel;
        };
    }
}
