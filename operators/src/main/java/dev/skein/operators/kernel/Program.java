package dev.skein.operators.kernel;

import dev.skein.core.plan.Expr;
import dev.skein.operators.ExecutionOptions;
import java.util.List;

/// Compiled expressions.
public final class Program {
    private Program() {}

    public static Program compile(List<Expr> expressions, ExecutionOptions options) {
        return new Program();
    }

    public Evaluator newEvaluator() {
        throw new UnsupportedOperationException();
    }

    public String describe() {
        return "";
    }
}
