package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.AggregateCalls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Position;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// Finds the numbers of LIMIT and OFFSET, which are part of a plan's shape. A subquery in one, and the count that a
/// percentage needs, run while the query is planned.
record RowCounts(Environment environment) {
    private static final double WHOLE = 100;

    /// Null, which is the same as no clause, if the value is NULL. `input` is what the clause limits.
    @Nullable
    RexNode of(@Nullable Expression count, String clause, RelNode input) {
        if (count instanceof Expression.Operator(Position position, String symbol, List<Expression> operands)
                && symbol.equals("%")
                && operands.size() == 1) {
            return value(operands.getFirst(), Type.DOUBLE, clause) instanceof Value.Real(double percent)
                    ? share(percent, input, position)
                    : null;
        }
        if (count == null || !(value(count, Type.BIGINT, clause) instanceof Value.Int(long rows))) {
            return null;
        }
        if (rows < 0) {
            throw count.position().bindError(clause + " cannot be negative");
        }
        return Literals.rowCount(rows);
    }

    private RexNode share(double percent, RelNode input, Position position) {
        if (!(percent >= 0 && percent <= WHOLE)) {
            throw position.bindError("A LIMIT in percent must be from 0 to 100");
        }
        if (environment.binding().volatileCalls() > 0) {
            throw position.unsupported("A LIMIT in percent beside a volatile function", "Give a number of rows");
        }
        AggregateCall count = AggregateCalls.of("count", Type.BIGINT, List.of(), false, AggregateCalls.NO_FILTER);
        long rows = ((Value.Int) run(Plans.aggregate(input, 0, List.of(count)), "LIMIT", position)).value();
        return Literals.rowCount((long) (percent / WHOLE * (double) rows));
    }

    private Value value(Expression expression, Type type, String clause) {
        ExpressionBinder binder = ExpressionBinder.withoutColumns(environment, clause);
        RexNode node = Coercer.cast(binder.operand(expression), type);
        return Constants.isConstant(node)
                ? environment.binding().constants().evaluate(node, expression.position())
                : run(
                        Plans.project(binder.scope().plan(), List.of(node), null, binder.scope()),
                        clause,
                        expression.position());
    }

    private Value run(RelNode plan, String clause, Position position) {
        if (Correlations.readsOuterColumns(plan)) {
            throw position.unsupported("A correlated " + clause, "Give a constant, or filter on row_number()");
        }
        return environment
                .binding()
                .constants()
                .distinctValues(new BoundQuery(plan, List.of(clause)), 1)
                .getFirst();
    }
}
