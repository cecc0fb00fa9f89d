package dev.skein.planner.optimize.scalar;

import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.planner.Runner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Evaluates an operation on constants, with the kernel that the query would have run.
///
///     DATE '1995-01-01' + 30   =>   DATE '1995-01-31'
///
/// One that fails is left as it is: the error is due only if a row reaches it.
final class FoldConstants {
    private final Runner runner;
    private final Map<Expr, Expr> folded = new HashMap<>();

    FoldConstants(Runner runner) {
        this.runner = runner;
    }

    Expr apply(Expr expression) {
        List<Expr> children = expression.children();
        for (Expr child : children) {
            if (!(child instanceof Expr.Literal)) {
                return expression;
            }
        }
        boolean operation = !children.isEmpty() || expression instanceof Expr.Call;
        return operation && Conditions.isDeterministic(expression)
                ? folded.computeIfAbsent(expression, this::evaluate)
                : expression;
    }

    private Expr evaluate(Expr constant) {
        try {
            return new Expr.Literal(runner.evaluate(constant), constant.type());
        } catch (SkeinException _) {
            return constant;
        }
    }
}
