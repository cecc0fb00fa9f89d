package dev.skein.operators.kernel;

import dev.skein.core.plan.Expr;
import dev.skein.operators.ExecutionOptions;
import java.util.List;

/// Compiled conjuncts.
public final class Predicate {
    private Predicate() {}

    public static Predicate compile(List<Expr> conjuncts, ExecutionOptions options) {
        return new Predicate();
    }

    public Selector newSelector() {
        throw new UnsupportedOperationException();
    }

    public String describe() {
        return "";
    }
}
