package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.planner.syntax.grammar.SqlParser.QualifiedNameContext;
import dev.skein.planner.syntax.grammar.SqlParser.SelectItemContext;
import dev.skein.planner.syntax.grammar.SqlParser.StarContext;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/// Builds the items of a SELECT list.
final class SelectItemBuilder {
    private final ExpressionBuilder expressions;

    SelectItemBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    SelectItem item(SelectItemContext item) {
        String alias = alias(item);
        Expression expression = expressions.expression(item.expression());
        return alias == null && expression instanceof Expression.Star star
                ? star.star()
                : new SelectItem.Single(expression, alias);
    }

    static @Nullable String alias(SelectItemContext item) {
        if (item.getChildCount() == 1) {
            return null;
        }
        return Tokens.text(item.alias() != null ? item.alias() : (ParserRuleContext) item.children.getLast());
    }

    SelectItem.Star star(Position position, @Nullable String table, StarContext star) {
        return new SelectItem.Star(
                position,
                table,
                star.qualifiedName().stream().map(SelectItemBuilder::column).toList(),
                star.replacement().stream()
                        .map(replacement -> new SelectItem.Replacement(
                                new Expression.Column(at(replacement.name()), List.of(Tokens.text(replacement.name()))),
                                expressions.expression(replacement.expression())))
                        .toList(),
                star.renaming().stream()
                        .map(renaming ->
                                new SelectItem.Renaming(column(renaming.qualifiedName()), Tokens.text(renaming.name())))
                        .toList());
    }

    private static Expression.Column column(QualifiedNameContext name) {
        return new Expression.Column(at(name), Tokens.parts(name));
    }
}
