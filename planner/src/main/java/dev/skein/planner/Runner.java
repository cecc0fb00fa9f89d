package dev.skein.planner;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Value;
import java.util.List;

/// The engine, as far as the planner needs it.
public interface Runner {
    /// Evaluates an expression that reads no column, with the kernels that a query would use. Throws what they throw.
    Value evaluate(Expr constant);

    /// Runs a query, and gives the first `limit` different values of its first column, in its order.
    default List<Value> distinctValues(PlannedQuery query, int limit) {
        throw new SkeinException(
                ErrorCode.UNSUPPORTED, "A query that needs the answer to another cannot be planned here");
    }
}
