package dev.skein.planner.bind;

import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/// Binds `ARRAY(query)` as the aggregate `list`, to which the query's ORDER BY is handed on.
record ArraySubqueries(ExpressionBinder expressions) {
    /// `query` has one column.
    RexNode collect(RelNode query, Position position) {
        RelNode rows = query;
        int value = 0;
        if (query instanceof Project project
                && project.getInput() instanceof Sort
                && project.getProjects().getFirst() instanceof RexInputRef column) {
            rows = project.getInput();
            value = column.getIndex();
        }
        List<Query.SortItem> order = new ArrayList<>();
        for (RelFieldCollation key :
                rows instanceof Sort sort ? sort.getCollation().getFieldCollations() : List.<RelFieldCollation>of()) {
            boolean nullsFirst = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
            order.add(new Query.SortItem(
                    column(key.getFieldIndex(), position),
                    key.getDirection().isDescending(),
                    nullsFirst ? Query.NullOrder.FIRST : Query.NullOrder.LAST));
        }
        List<String> names = IntStream.range(0, rows.getRowType().getFieldCount())
                .mapToObj(String::valueOf)
                .toList();
        Scope scope = Scope.of(new BoundQuery(rows, names), null);
        Grouping grouping = new Grouping(scope);
        var list = new Expression.Call(position, "list", List.of(column(value, position)));
        RexNode result = new ExpressionBinder(expressions.environment(), scope, Clause.of("ARRAY", grouping, List.of()))
                .bind(Rewrites.call(
                        "coalesce",
                        order.isEmpty() ? list : new Expression.OrderedCall(position, list, order, false),
                        new Expression.Call(position, "list_value", List.of())));
        RelNode aggregation = grouping.plan(rows, expressions.binding());
        return RexSubQuery.scalar(Plans.project(aggregation, List.of(grouping.lift(result, aggregation, position))));
    }

    private static Expression column(int index, Position position) {
        return new Expression.Column(position, List.of(String.valueOf(index)));
    }
}
