package dev.skein.planner.optimize.scalar;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Turns an OR of equalities on one column into a list, which is one test.
///
///     a = 1 OR a = 2 OR a IN (3, 4)   =>   a IN (1, 2, 3, 4)
final class GatherEqualitiesIntoList {
    private GatherEqualitiesIntoList() {}

    static Expr apply(Expr expression) {
        if (!(expression instanceof Expr.Or(List<Expr> terms))) {
            return expression;
        }
        List<Expr> operands = terms.getFirst().children();
        if (operands.isEmpty() || !(operands.getFirst() instanceof Expr.Column column)) {
            return expression;
        }
        Set<Value> values = new LinkedHashSet<>();
        for (Expr term : terms) {
            if (term instanceof Expr.In in && in.argument().equals(column)) {
                values.addAll(in.values());
            } else if (term instanceof Expr.Compare(Comparison comparison, Expr left, Expr.Literal right)
                    && comparison == Comparison.EQUAL
                    && left.equals(column)) {
                values.add(right.value());
            } else {
                return expression;
            }
        }
        return new Expr.In(column, List.copyOf(values));
    }
}
