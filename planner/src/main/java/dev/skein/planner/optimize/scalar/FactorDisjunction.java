package dev.skein.planner.optimize.scalar;

import dev.skein.core.plan.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Takes out of an OR what all its branches require, which is often the join key.
///
///     (k = j AND a) OR (k = j AND b)   =>   k = j AND (a OR b)
///
/// A term that can fail stays behind the terms that guard it.
final class FactorDisjunction {
    private FactorDisjunction() {}

    static Expr apply(Expr expression) {
        if (!(expression instanceof Expr.Or(List<Expr> branches))) {
            return expression;
        }
        Set<Expr> common = new LinkedHashSet<>(Conditions.conjuncts(branches.getFirst()));
        for (int branch = 1; branch < branches.size() && !common.isEmpty(); branch++) {
            common.retainAll(new HashSet<>(Conditions.conjuncts(branches.get(branch))));
        }
        common.removeIf(term -> !Conditions.isHarmless(term));
        if (common.isEmpty()) {
            return expression;
        }
        List<Expr> remainders = new ArrayList<>();
        for (Expr branch : branches) {
            List<Expr> terms = new ArrayList<>(Conditions.conjuncts(branch));
            terms.removeAll(common);
            remainders.add(Conditions.and(terms));
        }
        List<Expr> factors = new ArrayList<>(common);
        factors.add(GatherEqualitiesIntoList.apply(DropDecidedTerms.apply(new Expr.Or(remainders))));
        return DropDecidedTerms.apply(new Expr.And(factors));
    }
}
