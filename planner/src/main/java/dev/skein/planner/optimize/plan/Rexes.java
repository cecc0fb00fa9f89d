package dev.skein.planner.optimize.plan;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.functions.FunctionRegistry;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/// Converts the task graph's expressions to Calcite's: the inverse of `Exprs`.
public final class Rexes {
    private Rexes() {}

    public static RexNode from(Expr expression, RelNode input) {
        List<RexNode> operands = from(expression.children(), input);
        return switch (expression) {
            case Expr.Column column -> RexInputRef.of(column.index(), input.getRowType());
            case Expr.Literal literal -> Literals.of(literal.type(), literal.value());
            case Expr.Call call when Conditions.isNot(call) -> Calls.not(operands.getFirst());
            case Expr.Call call ->
                Calls.function(
                        call.function(),
                        FunctionRegistry.builtIn().isDeterministic(call.function()),
                        operands,
                        call.type());
            case Expr.Apply apply -> Calls.apply(apply.traversal(), apply.body(), operands, apply.type());
            case Expr.Cast cast -> Calls.cast(operands.getFirst(), cast.type(), cast.orNull());
            case Expr.Compare compare ->
                compare.comparison() == Comparison.NOT_DISTINCT
                                && compare.right().equals(Conditions.TRUE)
                        ? Calls.isTrue(operands.getFirst())
                        : Calls.compare(compare.comparison(), operands.getFirst(), operands.getLast());
            case Expr.IsNull _ -> Calls.isNull(operands.getFirst());
            case Expr.In in -> Calls.in(operands.getFirst(), in.values());
            case Expr.And _ -> Calls.and(operands);
            case Expr.Or _ -> Calls.or(operands);
            case Expr.Case _ -> Calls.choice(operands);
            case Expr.Coalesce _ -> Calls.coalesce(operands);
        };
    }

    static List<RexNode> from(List<Expr> expressions, RelNode input) {
        List<RexNode> converted = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            converted.add(from(expression, input));
        }
        return converted;
    }
}
