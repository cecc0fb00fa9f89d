package dev.skein.planner.bind;

import dev.skein.core.plan.Comparison;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/// Binds `(a, b) IN (SELECT x, y …)`, where a NULL in a column is unknown, unlike one inside a tuple. It becomes
/// `EXISTS (a match) OR (NULL AND EXISTS (an unknown match))`.
record RowSubqueries(ExpressionBinder expressions, Expression.Any any, List<Expression> fields) {
    /// An unknown match has a NULL on one side. Looking for each side apart compares only the rows that have one with
    /// all rows of the other side.
    private enum Match {
        TRUE,
        NULL_IN_MEMBER,
        NULL_IN_ROW
    }

    RexNode bind() {
        if (any.comparison() != Comparison.EQUAL && any.comparison() != Comparison.NOT_EQUAL) {
            throw any.position()
                    .unsupported("Ordering a row against a subquery of several columns", "Select row(x, y)");
        }
        RexNode someUnknown = Calls.or(List.of(exists(Match.NULL_IN_MEMBER), exists(Match.NULL_IN_ROW)));
        RexNode unknown = Calls.and(List.of(Literals.of(Type.BOOLEAN, Value.NULL), someUnknown));
        return Calls.or(List.of(exists(Match.TRUE), unknown));
    }

    /// A filter takes NULL for FALSE, so it need not look for unknown matches, which takes a nested loop.
    static RexNode forFilter(RexNode condition) {
        if (!(condition instanceof RexCall call) || !(call.isA(SqlKind.AND) || call.isA(SqlKind.OR))) {
            return condition;
        }
        List<RexNode> terms =
                call.getOperands().stream().map(RowSubqueries::forFilter).toList();
        return call.isA(SqlKind.AND)
                ? Calls.and(terms)
                : Calls.or(terms.stream().filter(term -> !isNeverTrue(term)).toList());
    }

    private static boolean isNeverTrue(RexNode term) {
        return term instanceof RexCall call
                && call.isA(SqlKind.AND)
                && RexLiteral.isNullLiteral(call.getOperands().getFirst());
    }

    private RexNode exists(Match wanted) {
        Environment inside = expressions.environment().inside(expressions.columns());
        RelNode plan = QueryBinder.bind(any.query(), inside).plan();
        Scope nameless = new Scope(plan, List.of());
        ExpressionBinder binder = new ExpressionBinder(inside, nameless, Clause.plain("a row before IN"));
        List<RexNode> tests = new ArrayList<>();
        List<RexNode> rowNulls = new ArrayList<>();
        for (RexNode column : Plans.columns(plan)) {
            Operand field = binder.again(fields.get(tests.size()));
            rowNulls.add(Calls.isNull(field.node()));
            Operand member = new Operand(column, false, any.position());
            tests.add(expressions.binding().coercer().compare(Comparison.EQUAL, field, member, any.position()));
        }
        RexNode test = ExpressionBinder.negatedIf(any.comparison() == Comparison.NOT_EQUAL, Calls.and(tests));
        RexNode memberHasNull =
                Calls.or(Plans.columns(plan).stream().map(Calls::isNull).toList());
        RexNode condition = switch (wanted) {
            case TRUE -> test;
            case NULL_IN_MEMBER -> Calls.and(List.of(memberHasNull, Calls.isNull(test)));
            // As an equality it is a join's key, so a row without NULLs meets only the members that have one.
            case NULL_IN_ROW ->
                Calls.and(List.of(
                        Calls.compare(Comparison.EQUAL, Calls.or(rowNulls), Calls.not(memberHasNull)),
                        Calls.isNull(test)));
        };
        return RexSubQuery.exists(Plans.filter(plan, condition, nameless));
    }
}
