package dev.skein.planner.optimize.scalar;

import dev.skein.core.plan.Expr;
import dev.skein.planner.Runner;

/// Applies every scalar rewrite to an expression, from the leaves up.
public final class Simplifier {
    private final FoldConstants foldConstants;

    public Simplifier(Runner runner) {
        foldConstants = new FoldConstants(runner);
    }

    public Expr simplify(Expr expression) {
        if (expression instanceof Expr.Column || expression instanceof Expr.Literal) {
            return expression;
        }
        Expr result = expression.mapChildren(this::simplify);
        result = PushNotInward.apply(result);
        result = DropDecidedTerms.apply(result);
        result = FactorDisjunction.apply(result);
        result = GatherEqualitiesIntoList.apply(result);
        result = MoveCastToConstant.apply(result);
        result = MoveConstantAcrossComparison.apply(result);
        return foldConstants.apply(result);
    }
}
