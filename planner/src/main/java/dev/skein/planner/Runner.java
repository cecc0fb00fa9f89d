package dev.skein.planner;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Value;

/// The engine, as far as the planner needs it.
public interface Runner {
    /// Evaluates an expression that reads no column, with the kernels that a query would use. Throws what they throw.
    Value evaluate(Expr constant);
}
