package dev.skein.planner.algebra;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/// Converts Calcite's expressions to the task graph's.
public final class Exprs {
    private Exprs() {}

    /// The expression holds no subquery and no correlation. It may hold the tests and casts that Calcite's rules make.
    public static Expr from(RexNode expression) {
        Expr.Literal literal = Literals.read(expression);
        if (literal != null) {
            return literal;
        }
        return switch (expression) {
            case RexInputRef column -> new Expr.Column(column.getIndex(), RelTypes.typeOf(column));
            case RexCall call -> fromCall(call, from(call.getOperands()), RelTypes.typeOf(call));
            default -> throw new IllegalArgumentException("Cannot run " + expression);
        };
    }

    public static List<Expr> from(List<? extends RexNode> expressions) {
        List<Expr> converted = new ArrayList<>(expressions.size());
        for (RexNode expression : expressions) {
            converted.add(from(expression));
        }
        return List.copyOf(converted);
    }

    private static Expr fromCall(RexCall call, List<Expr> operands, Type type) {
        if (call.getOperator() instanceof SkeinOperator operator) {
            return switch (operator.meaning()) {
                case SkeinOperator.Constant constant -> constant.literal();
                case SkeinOperator.Function function -> new Expr.Call(function.name(), operands, type);
                case SkeinOperator.Cast cast -> cast(operands.getFirst(), type, cast.orNull());
                case SkeinOperator.Lambda lambda -> new Expr.Apply(lambda.traversal(), lambda.body(), operands, type);
                case SkeinOperator.InList list -> new Expr.In(operands.getFirst(), list.values());
            };
        }
        Comparison comparison = Calls.comparison(call.getKind());
        if (comparison != null) {
            return new Expr.Compare(comparison, operands.getFirst(), operands.getLast());
        }
        return switch (call.getKind()) {
            case AND -> new Expr.And(operands);
            case OR -> new Expr.Or(operands);
            case NOT -> not(operands.getFirst());
            case IS_NULL -> new Expr.IsNull(operands.getFirst());
            case IS_NOT_NULL -> not(new Expr.IsNull(operands.getFirst()));
            case IS_TRUE -> test(Comparison.NOT_DISTINCT, operands.getFirst(), Value.TRUE);
            case IS_NOT_TRUE -> test(Comparison.DISTINCT, operands.getFirst(), Value.TRUE);
            case IS_FALSE -> test(Comparison.NOT_DISTINCT, operands.getFirst(), Value.FALSE);
            case IS_NOT_FALSE -> test(Comparison.DISTINCT, operands.getFirst(), Value.FALSE);
            case CASE -> new Expr.Case(operands, type);
            case COALESCE -> new Expr.Coalesce(operands, type);
            case CAST -> cast(operands.getFirst(), type, false);
            default -> throw new IllegalArgumentException("Cannot run " + call);
        };
    }

    private static Expr cast(Expr argument, Type type, boolean orNull) {
        return argument.type().equals(type) ? argument : new Expr.Cast(argument, type, orNull);
    }

    private static Expr not(Expr condition) {
        return new Expr.Call("not", List.of(condition), Type.BOOLEAN);
    }

    private static Expr test(Comparison comparison, Expr condition, Value truth) {
        return new Expr.Compare(comparison, condition, new Expr.Literal(truth, Type.BOOLEAN));
    }
}
