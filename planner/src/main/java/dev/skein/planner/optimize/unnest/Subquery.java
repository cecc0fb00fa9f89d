package dev.skein.planner.optimize.unnest;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.planner.algebra.AggregateCalls;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;

/// A subquery, ready to be joined. Its rows for an outer row are `outputs`, over the rows of `rel` that satisfy
/// `conditions`. Both read the outer row's columns and then `rel`'s.
///
/// @param padded whether it is an aggregate without groups: at most one row matches, and if none does, the result is
///     `outputs` over a row of NULLs
record Subquery(RelNode rel, List<Expr> outputs, List<Expr> conditions, boolean padded) {
    /// Gives each aggregate its value for no rows, where an outer join has put NULL.
    static List<Expr> overNoRows(List<AggregateCall> calls, List<Expr> results) {
        List<Expr> values = new ArrayList<>(results);
        for (int index = 0; index < calls.size(); index++) {
            Value value = Aggregates.ofNoRows(AggregateCalls.name(calls.get(index)));
            if (!value.isNull()) {
                Type type = results.get(index).type();
                values.set(index, new Expr.Coalesce(List.of(results.get(index), new Expr.Literal(value, type)), type));
            }
        }
        return values;
    }
}
