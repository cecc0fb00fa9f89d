package dev.skein.planner.bind;

import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.Relation;
import dev.skein.planner.syntax.SelectItem;
import dev.skein.planner.syntax.SyntaxTrees;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Makes the syntax that the binder writes in place of a shorthand.
final class Rewrites {
    private Rewrites() {}

    static Expression text(Position position, @Nullable String text) {
        return text == null
                ? new Expression.Literal(position, Expression.LiteralKind.NULL, "NULL")
                : new Expression.Literal(position, Expression.LiteralKind.STRING, text);
    }

    static Expression number(Position position, int number) {
        return new Expression.Literal(position, Expression.LiteralKind.NUMBER, String.valueOf(number));
    }

    static Expression call(String function, Expression... arguments) {
        return new Expression.Call(arguments[0].position(), function, List.of(arguments));
    }

    static Expression asText(Expression value) {
        Position position = value.position();
        return new Expression.Cast(position, value, new Expression.TypeName(position, "VARCHAR", List.of()), false);
    }

    static Expression all(Position position, List<Expression> terms) {
        return terms.size() == 1 ? terms.getFirst() : new Expression.And(position, terms);
    }

    /// Gives a row for each of the values.
    static Expression eachOf(Position position, List<Expression> values) {
        return call("unnest", new Expression.Call(position, "list_value", values));
    }

    /// A name that denotes the column, qualified if it can be, so that no alias or inner table can capture it.
    static Expression.Column reference(Scope.Column column, Scope scope, Position position) {
        if (column.table() instanceof String table) {
            Expression.Column qualified = new Expression.Column(position, List.of(table, column.name()));
            if (scope.matches(qualified).equals(List.of(column))) {
                return qualified;
            }
        }
        return new Expression.Column(position, List.of(column.name()));
    }

    static Query select(
            List<? extends SelectItem> items,
            Relation from,
            @Nullable Expression where,
            Query.@Nullable GroupBy groupBy) {
        return new Query.Select(from.position(), false, List.copyOf(items), from, where, groupBy, null);
    }

    /// The keys of the columns' names that a tree mentions.
    static Set<String> columnsIn(Object tree) {
        return SyntaxTrees.find(tree, Expression.Column.class::isInstance).stream()
                .map(column -> Names.key(((Expression.Column) column).name()))
                .collect(Collectors.toSet());
    }
}
