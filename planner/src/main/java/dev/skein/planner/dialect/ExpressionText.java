package dev.skein.planner.dialect;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.skein.core.plan.Comparison;
import dev.skein.core.type.Identifiers;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Query;
import java.util.List;
import java.util.function.Consumer;

/// Writes an expression as DuckDB does when it names a column after it.
final class ExpressionText {
    private final StringBuilder text;

    ExpressionText(StringBuilder text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text.toString();
    }

    @CanIgnoreReturnValue
    ExpressionText add(String words) {
        text.append(words);
        return this;
    }

    @CanIgnoreReturnValue
    ExpressionText name(String name) {
        return add(Identifiers.quoteIfNeeded(name));
    }

    @CanIgnoreReturnValue
    <T> ExpressionText each(List<T> items, String separator, Consumer<T> writer) {
        for (int index = 0; index < items.size(); index++) {
            add(index == 0 ? "" : separator);
            writer.accept(items.get(index));
        }
        return this;
    }

    @CanIgnoreReturnValue
    ExpressionText list(List<Expression> expressions) {
        return add("(").each(expressions, ", ", this::expression).add(")");
    }

    @CanIgnoreReturnValue
    ExpressionText expression(Expression expression) {
        return switch (expression) {
            case Expression.Literal literal ->
                add(
                        literal.kind() == Expression.LiteralKind.STRING
                                ? "'" + literal.text().replace("'", "''") + "'"
                                : literal.text());
            case Expression.Parameter parameter -> add("$" + parameter.name());
            case Expression.Column column -> each(column.parts(), ".", this::name);
            case Expression.Call call
            when call.name().equals("try") -> add("TRY").list(call.arguments());
            case Expression.Call call -> call(call);
            case Expression.OrderedCall ordered -> new WindowText(this).ordered(ordered);
            case Expression.Window window -> new WindowText(this).window(window);

            case Expression.Nested nested -> new NestedText(this).write(nested);
            case Expression.Chained(var _, Expression.Call call) ->
                expression(call.arguments().getFirst())
                        .add(".")
                        .name(call.name())
                        .list(call.arguments().subList(1, call.arguments().size()));
            case Expression.Named named -> name(named.name()).add(" := ").expression(named.value());
            case Expression.Positional column -> add("#" + column.number());
            case Expression.Star star ->
                add(star.star().table() == null ? "*" : star.star().table() + ".*");
            case Expression.Columns columns -> add("COLUMNS").list(List.of(columns.selector()));
            case Expression.Operator operator
            when operator.operands().size() == 1 ->
                add("(").add(operator.symbol()).list(operator.operands()).add(")");
            case Expression.Operator operator -> infix(operator.symbol(), operator.operands());
            case Expression.Compare compare ->
                infix(symbol(compare.comparison()), List.of(compare.left(), compare.right()));
            case Expression.And and -> infix("AND", and.terms());
            case Expression.Or or -> infix("OR", or.terms());
            case Expression.Not not -> add("(NOT ").expression(not.condition()).add(")");
            case Expression.IsNull test ->
                add("(").expression(test.argument()).add(test.negated() ? " IS NOT NULL)" : " IS NULL)");
            case Expression.Between between ->
                add("(").expression(between.argument())
                        .add(" BETWEEN ")
                        .each(List.of(between.low(), between.high()), " AND ", this::expression)
                        .add(")");
            case Expression.Like like -> like(like);
            case Expression.InList in ->
                add("(").expression(in.argument()).add(" IN ").list(in.values()).add(")");
            case Expression.Any any ->
                add("(").expression(any.argument())
                        .add(" " + symbol(any.comparison()) + " ANY")
                        .subquery(any.query())
                        .add(")");
            case Expression.Exists exists -> add("EXISTS").subquery(exists.query());
            case Expression.Subquery subquery -> subquery(subquery.query());
            case Expression.Case choice -> choice(choice);
            case Expression.Cast cast ->
                add(cast.orNull() ? "TRY_CAST(" : "CAST(")
                        .expression(cast.argument())
                        .add(" AS " + DuckDbTypes.print(cast.type()) + ")");
        };
    }

    @CanIgnoreReturnValue
    ExpressionText subquery(Query query) {
        add("(");
        new QueryText(this).query(query);
        return add(")");
    }

    private ExpressionText infix(String symbol, List<Expression> operands) {
        return add("(").each(operands, " " + symbol + " ", this::expression).add(")");
    }

    private ExpressionText call(Expression.Call call) {
        switch (call.name()) {
            case "coalesce", "ifnull" -> add("COALESCE");
            case "grouping" -> add("GROUPING");
            case "count" -> add(call.arguments().isEmpty() ? "count_star" : "count");
            default -> name(call.name());
        }
        add(call.distinct() ? "(DISTINCT " : "(")
                .each(call.arguments(), ", ", this::expression)
                .add(")");
        return call.filter() == null
                ? this
                : add(" FILTER (WHERE ").expression(call.filter()).add(")");
    }

    private ExpressionText like(Expression.Like like) {
        if (like.escape() == null) {
            String symbol = (like.negated() ? "!~~" : "~~") + (like.ignoreCase() ? "*" : "");
            return infix(symbol, List.of(like.text(), like.pattern()));
        }
        return add(like.negated() ? "(NOT " : "")
                .add(like.ignoreCase() ? "ilike_escape" : "like_escape")
                .list(List.of(like.text(), like.pattern(), like.escape()))
                .add(like.negated() ? ")" : "");
    }

    private ExpressionText choice(Expression.Case choice) {
        add("CASE ");
        for (Expression.Branch branch : choice.branches()) {
            add(" WHEN ").list(List.of(choice.condition(branch))).add(" THEN ").list(List.of(branch.result()));
        }
        add(" ELSE ");
        return (choice.otherwise() == null ? add("NULL") : expression(choice.otherwise())).add(" END");
    }

    static String symbol(Comparison comparison) {
        return comparison == Comparison.NOT_EQUAL ? "!=" : comparison.symbol();
    }
}
