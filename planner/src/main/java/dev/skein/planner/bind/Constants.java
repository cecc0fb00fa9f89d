package dev.skein.planner.bind;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.cast.Casts;
import dev.skein.planner.Planner;
import dev.skein.planner.Runner;
import dev.skein.planner.algebra.Exprs;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Position;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/// Evaluates the expressions whose values are part of a plan's shape: IN lists, VALUES, LIMIT and the like.
final class Constants {
    private final Runner runner;

    Constants(Runner runner) {
        this.runner = runner;
    }

    static boolean isConstant(RexNode expression) {
        return expression instanceof RexLiteral
                || (expression instanceof RexCall call
                        && !(call instanceof RexSubQuery)
                        && call.getOperator().isDeterministic()
                        && !ListExpansions.isPlaceholder(call)
                        && call.getOperands().stream().allMatch(Constants::isConstant));
    }

    /// The value of an expression that must be constant, in the clause or function that `place` names.
    static Value require(Expression expression, Type type, String place, Environment environment) {
        Operand operand = ExpressionBinder.withoutColumns(environment, place).operand(expression);
        if (!isConstant(operand.node())) {
            throw expression.position().unsupported("A subquery or column in " + place, "Give a constant");
        }
        return environment.binding().constants().evaluate(Coercer.cast(operand, type), expression.position());
    }

    /// Runs a query, and gives the first `limit` different values of its first column.
    List<Value> distinctValues(BoundQuery query, int limit) {
        return runner.distinctValues(Planner.lower(query, runner, true), limit);
    }

    Value evaluate(RexNode constant, Position position) {
        Expr expression = Exprs.from(constant);
        if (expression instanceof Expr.Cast(Expr.Literal literal, Type type, boolean _)
                && widens(literal.type(), type)) {
            return literal.value();
        }
        return expression instanceof Expr.Literal literal
                ? literal.value()
                : position.locating(() -> runner.evaluate(expression));
    }

    /// Spares a long list of integers a run of the engine for each.
    private static boolean widens(Type from, Type to) {
        return from.isInteger() && to.isInteger() && !Casts.canFail(from, to);
    }
}
