package dev.skein.planner.dialect;

import dev.skein.core.plan.WindowSpec.Exclusion;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Over;
import dev.skein.planner.syntax.Query;
import java.util.List;

/// Writes window functions and ordered aggregates as DuckDB does when it names a column after one.
record WindowText(ExpressionText text) {
    ExpressionText ordered(Expression.OrderedCall ordered) {
        Expression.Call call = ordered.call();
        if (ordered.withinGroup() && call.arguments().isEmpty()) {
            text.name(call.name()).add("() WITHIN GROUP (");
            order(" ORDER BY ", ordered.order());
            return filter(call, ")");
        }
        return call(call.name(), call, ordered.order(), "");
    }

    ExpressionText window(Expression.Window window) {
        Over over = window.over();
        call(window.call().name(), window.call(), window.order(), window.ignoreNulls() ? " IGNORE NULLS" : "");
        text.add(over.partition().isEmpty() ? " OVER (" : " OVER (PARTITION BY ");
        text.each(over.partition(), ", ", text::expression);
        order(over.partition().isEmpty() ? "ORDER BY " : " ORDER BY ", over.order());
        Over.Frame frame = over.frame();
        if (!frame.equals(Over.Frame.DEFAULT)) {
            text.add(over.partition().isEmpty() && over.order().isEmpty() ? "" : " ");
            text.add(frame.unit() + " BETWEEN ").each(List.of(frame.start(), frame.end()), " AND ", this::bound);
            text.add(frame.exclusion() == Exclusion.NO_OTHERS ? "" : " EXCLUDE " + words(frame.exclusion()));
        }
        return text.add(")");
    }

    private ExpressionText call(String name, Expression.Call call, List<Query.SortItem> order, String nulls) {
        text.name(name).add(call.distinct() ? "(DISTINCT " : "(").each(call.arguments(), ", ", text::expression);
        order(" ORDER BY ", order);
        return filter(call, nulls + ")");
    }

    private ExpressionText filter(Expression.Call call, String closing) {
        text.add(closing);
        return call.filter() == null
                ? text
                : text.add(" FILTER (WHERE ").expression(call.filter()).add(")");
    }

    private void order(String opening, List<Query.SortItem> order) {
        text.add(order.isEmpty() ? "" : opening).each(order, ", ", new QueryText(text)::sortItem);
    }

    private void bound(Over.Bound bound) {
        if (bound.offset() != null) {
            text.expression(bound.offset()).add(" ");
        }
        text.add(words(bound.edge()));
    }

    private static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }
}
