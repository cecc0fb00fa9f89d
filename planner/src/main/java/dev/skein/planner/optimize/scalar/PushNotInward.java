package dev.skein.planner.optimize.scalar;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import java.util.List;

/// Moves NOT down to where it disappears, so that the conjuncts it hid can be pushed on their own.
///
///     NOT (a < 1 OR NOT b)   =>   a >= 1 AND b
///
/// This holds for NaN too, which has a place in the order.
final class PushNotInward {
    private PushNotInward() {}

    static Expr apply(Expr expression) {
        return Conditions.isNot(expression) ? negate(expression.children().getFirst()) : expression;
    }

    private static Expr negate(Expr condition) {
        return switch (condition) {
            case Expr.And(List<Expr> terms) ->
                new Expr.Or(terms.stream().map(PushNotInward::negate).toList());
            case Expr.Or(List<Expr> terms) ->
                new Expr.And(terms.stream().map(PushNotInward::negate).toList());
            case Expr.Compare(Comparison comparison, Expr left, Expr right) ->
                new Expr.Compare(opposite(comparison), left, right);
            default -> Conditions.isNot(condition) ? condition.children().getFirst() : Conditions.not(condition);
        };
    }

    private static Comparison opposite(Comparison comparison) {
        return switch (comparison) {
            case EQUAL -> Comparison.NOT_EQUAL;
            case NOT_EQUAL -> Comparison.EQUAL;
            case LESS -> Comparison.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> Comparison.GREATER;
            case GREATER -> Comparison.LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> Comparison.LESS;
            case DISTINCT -> Comparison.NOT_DISTINCT;
            case NOT_DISTINCT -> Comparison.DISTINCT;
        };
    }
}
