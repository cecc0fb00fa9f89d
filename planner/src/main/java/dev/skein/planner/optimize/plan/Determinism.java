package dev.skein.planner.optimize.plan;

import dev.skein.core.type.Type;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.functions.aggregate.State;
import dev.skein.planner.algebra.AggregateCalls;
import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.algebra.WindowRel;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexUtil;

/// Tells whether two runs of a plan are sure to give the same set of rows. An instance serves one plan.
public final class Determinism {
    private final Map<Integer, Boolean> shared = new HashMap<>();

    public boolean holdsFor(RelNode rel) {
        boolean own = switch (rel) {
            case SharedScan scan -> holdsForDefinition(scan);
            case Filter filter -> RexUtil.isDeterministic(filter.getCondition());
            case Project project -> project.getProjects().stream().allMatch(RexUtil::isDeterministic);
            case HashJoin join -> join.expressions().stream().allMatch(Conditions::isDeterministic);
            case Aggregate aggregate ->
                aggregate.getAggCallList().stream().noneMatch(call -> followsOrder(call, aggregate.getInput()));
            // Which of several tied rows a limit keeps is left open.
            case Sort sort -> !Rels.dropsRows(sort);
            case WindowRel _ -> false;
            default -> true;
        };
        return own && rel.getInputs().stream().allMatch(this::holdsFor);
    }

    private static boolean followsOrder(AggregateCall call, RelNode input) {
        List<Type> types = call.getArgList().stream()
                .map(column -> Columns.of(input, column).type())
                .toList();
        return Aggregates.define(AggregateCalls.name(call), types).states().stream()
                .anyMatch(State::followsOrder);
    }

    private boolean holdsForDefinition(SharedScan scan) {
        Boolean holds = shared.get(scan.sharedId());
        if (holds == null) {
            holds = holdsFor(scan.definition());
            shared.put(scan.sharedId(), holds);
        }
        return holds;
    }
}
