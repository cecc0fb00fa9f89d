package dev.skein.planner.optimize;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.planner.optimize.estimate.EqualColumns;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.scalar.Conditions;
import dev.skein.planner.optimize.scalar.Simplifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Adds to the conditions of a join those that they imply for one of its sides.
///
///     a.k = b.k AND a.k < 9                          =>   b.k < 9
///     (a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4)   =>   a.x IN (1, 3), b.y IN (2, 4)
final class DeriveConditions {
    private DeriveConditions() {}

    /// The harmless ones among `conditions`, followed by what they imply.
    static Set<Expr> from(List<Expr> conditions, int leftWidth, Simplifier simplifier) {
        Set<Expr> facts = new LinkedHashSet<>(conditions);
        facts.removeIf(condition -> !Conditions.isHarmless(condition));
        for (Expr condition : conditions) {
            if (condition instanceof Expr.Or or
                    && !Columns.within(or, 0, leftWidth)
                    && !Columns.within(or, leftWidth, Integer.MAX_VALUE)) {
                facts.addAll(Conditions.conjuncts(simplifier.simplify(restrict(or, 0, leftWidth))));
                facts.addAll(Conditions.conjuncts(simplifier.simplify(restrict(or, leftWidth, Integer.MAX_VALUE))));
            }
        }
        EqualColumns equal = new EqualColumns();
        facts.forEach(equal::add);
        for (Expr fact : List.copyOf(facts)) {
            if (comparesWithConstants(fact) && fact.children().getFirst() instanceof Expr.Column column) {
                equal.classOf(column.index()).forEach(other -> facts.add(fact.mapColumns(_ -> other)));
            }
        }
        return facts;
    }

    /// Functions are left out, because they can tell equal values apart, such as -0.0 and 0.0.
    private static boolean comparesWithConstants(Expr condition) {
        return condition instanceof Expr.In
                || (condition instanceof Expr.Compare(Comparison _, Expr _, Expr right)
                        && right instanceof Expr.Literal);
    }

    /// A weaker condition that reads only the columns from `start` up to `end`.
    private static Expr restrict(Expr condition, int start, int end) {
        if (condition instanceof Expr.And || condition instanceof Expr.Or) {
            List<Expr> terms = new ArrayList<>(condition.children());
            terms.replaceAll(term -> restrict(term, start, end));
            return condition instanceof Expr.And ? Conditions.and(terms) : Conditions.or(terms);
        }
        return Columns.within(condition, start, end) && Conditions.isHarmless(condition) ? condition : Conditions.TRUE;
    }
}
