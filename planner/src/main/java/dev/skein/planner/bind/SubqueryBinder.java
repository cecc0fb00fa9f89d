package dev.skein.planner.bind;

import com.google.common.collect.ImmutableList;
import dev.skein.core.type.Type;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Keys;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/// Binds the subqueries in an expression.
record SubqueryBinder(ExpressionBinder expressions) {
    RexNode scalar(Expression.Subquery subquery) {
        return RexSubQuery.scalar(oneColumn(subquery.query(), subquery.position()));
    }

    RexNode array(Expression.ArrayQuery array) {
        return new ArraySubqueries(expressions).collect(oneColumn(array.query(), array.position()), array.position());
    }

    RexNode exists(Expression.Exists exists) {
        return RexSubQuery.exists(plan(exists.query()));
    }

    RexNode any(Expression.Any any) {
        if (any.argument() instanceof Expression.Call row
                && row.name().equals("row")
                && row.arguments().size() > 1
                && plan(any.query()).getRowType().getFieldCount()
                        == row.arguments().size()) {
            return new RowSubqueries(expressions, any, row.arguments()).bind();
        }
        Operand argument = expressions.operand(any.argument());
        RelNode plan = oneColumn(any.query(), any.position());
        Operand column =
                new Operand(Plans.columns(plan).getFirst(), false, any.query().position());
        Type type = expressions.binding().coercer().comparisonType(List.of(argument, column), any.position());
        Coercer.requireCast(column.type(), type, column.position());
        SqlQuantifyOperator operator = switch (any.comparison()) {
            case EQUAL -> SqlStdOperatorTable.SOME_EQ;
            case NOT_EQUAL -> SqlStdOperatorTable.SOME_NE;
            case LESS -> SqlStdOperatorTable.SOME_LT;
            case LESS_OR_EQUAL -> SqlStdOperatorTable.SOME_LE;
            case GREATER -> SqlStdOperatorTable.SOME_GT;
            case GREATER_OR_EQUAL -> SqlStdOperatorTable.SOME_GE;
            case DISTINCT, NOT_DISTINCT -> throw any.position().unsupported("IS DISTINCT FROM ANY", "Use EXISTS");
        };
        RexNode member = Keys.of(any.comparison(), Calls.cast(column.node(), type, false));
        return RexSubQuery.some(
                member.equals(column.node()) ? plan : Plans.project(plan, List.of(member)),
                ImmutableList.of(Keys.of(any.comparison(), Coercer.cast(argument, type))),
                operator);
    }

    private RelNode oneColumn(Query query, Position position) {
        RelNode plan = plan(query);
        int width = plan.getRowType().getFieldCount();
        if (width != 1) {
            throw position.bindError("The subquery gives " + width + " columns where one is needed");
        }
        return plan;
    }

    private RelNode plan(Query query) {
        return QueryBinder.bind(query, expressions.environment().inside(expressions.columns()))
                .plan();
    }
}
