package dev.skein.planner.optimize.unnest;

import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/// Finds the columns of enclosing queries that a part of the binder's plan reads.
final class Correlations {
    private final IdentityHashMap<RelNode, Set<OuterColumn>> known = new IdentityHashMap<>();

    Set<OuterColumn> of(RelNode rel) {
        Set<OuterColumn> columns = known.get(rel);
        if (columns == null) {
            List<RexNode> expressions = switch (rel) {
                case Filter filter -> List.of(filter.getCondition());
                case Project project -> project.getProjects();
                case Join join -> List.of(join.getCondition());
                default -> List.of();
            };
            columns = of(expressions, rel);
            for (RelNode input : rel.getInputs()) {
                columns.addAll(of(input));
            }
            columns.removeIf(column -> rel.getVariablesSet().contains(column.variable()));
            known.put(rel, columns);
        }
        return columns;
    }

    /// What expressions of the node `owner` read from outside it.
    Set<OuterColumn> of(List<RexNode> expressions, RelNode owner) {
        Set<OuterColumn> columns = new LinkedHashSet<>();
        collect(expressions, columns);
        columns.removeIf(column -> owner.getVariablesSet().contains(column.variable()));
        return columns;
    }

    static boolean hasSubquery(List<RexNode> expressions) {
        for (RexNode expression : expressions) {
            if (expression instanceof RexSubQuery
                    || (expression instanceof RexCall call && hasSubquery(call.getOperands()))) {
                return true;
            }
        }
        return false;
    }

    private void collect(List<RexNode> expressions, Set<OuterColumn> columns) {
        for (RexNode expression : expressions) {
            if (expression instanceof RexFieldAccess access) {
                columns.add(OuterColumn.of(access));
            }
            if (expression instanceof RexSubQuery subquery) {
                columns.addAll(of(subquery.rel));
            }
            if (expression instanceof RexCall call) {
                collect(call.getOperands(), columns);
            }
        }
    }
}
