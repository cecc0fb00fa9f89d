package dev.skein.functions;

import dev.skein.core.plan.Expr;
import dev.skein.functions.cast.Casts;
import dev.skein.functions.nested.Lambdas;

/// Tells which expressions may be evaluated for rows that the query did not ask about.
public final class Failures {
    private Failures() {}

    /// Whether some row can make the expression, or any part of it, fail.
    public static boolean canFail(Expr expression) {
        boolean itself = switch (expression) {
            case Expr.Call call -> FunctionRegistry.builtIn().canFail(call);
            case Expr.Apply apply -> Lambdas.canFail(apply);
            case Expr.Cast cast ->
                !cast.orNull() && Casts.canFail(cast.argument().type(), cast.type());
            default -> false;
        };
        if (itself) {
            return true;
        }
        for (Expr child : expression.children()) {
            if (canFail(child)) {
                return true;
            }
        }
        return false;
    }
}
