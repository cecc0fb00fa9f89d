package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.planner.syntax.Expression.LiteralKind;
import dev.skein.planner.syntax.grammar.SqlParser.ExpressionContext;
import dev.skein.planner.syntax.grammar.SqlParser.ListContext;
import dev.skein.planner.syntax.grammar.SqlParser.NameContext;
import dev.skein.planner.syntax.grammar.SqlParser.StructContext;
import dev.skein.planner.syntax.grammar.SqlParser.SubscriptContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/// Builds the literals, subscripts and comprehensions of nested values, as the calls that DuckDB makes of them.
record NestedBuilder(ExpressionBuilder expressions) {
    static Expression lambda(Position position, List<NameContext> parameters, Expression body) {
        return new Expression.Lambda(
                position, parameters.stream().map(Tokens::text).toList(), body);
    }

    Expression list(ListContext list) {
        List<Expression> elements =
                list.expressions() == null ? List.of() : expressions.expressions(list.expressions());
        if (list.FOR() != null) {
            return comprehension(list, elements);
        }
        return list.ARRAY() != null
                ? new Expression.ArrayLiteral(at(list), elements)
                : new Expression.Call(at(list), "list_value", elements);
    }

    Expression struct(StructContext struct) {
        Position position = at(struct);
        List<Expression> keys = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (ExpressionContext part : struct.expression()) {
            (keys.size() == values.size() ? keys : values).add(expressions.expression(part));
        }
        if (struct.WORD() == null) {
            List<Expression> fields = new ArrayList<>();
            keys.forEach(
                    key -> fields.add(new Expression.Named(key.position(), fieldName(key), values.get(fields.size()))));
            return new Expression.Call(position, "struct_pack", List.copyOf(fields));
        }
        if (!Names.same(struct.WORD().getText(), "map")) {
            throw SyntaxErrors.unexpected(struct.OPEN_BRACE().getSymbol(), "Only MAP can stand before a brace");
        }
        return call(
                "map",
                new Expression.Call(position, "list_value", List.copyOf(keys)),
                new Expression.Call(position, "list_value", List.copyOf(values)));
    }

    Expression subscript(SubscriptContext subscript) {
        Expression value = expressions.value(subscript.value());
        if (subscript.COLON().isEmpty()) {
            return new Expression.Subscript(at(subscript), value, expressions.expression(subscript.expression(0)));
        }
        @Nullable Expression[] bounds = new Expression[3];
        int colons = 0;
        for (ParseTree child : subscript.children) {
            if (child instanceof ExpressionContext bound) {
                bounds[colons] = expressions.expression(bound);
            }
            colons += subscript.COLON().contains(child) ? 1 : 0;
        }
        return new Expression.Slice(at(subscript), value, bounds[0], bounds[1], bounds[2]);
    }

    /// The condition and the result both see an element's place in the original list.
    private Expression comprehension(ListContext list, List<Expression> results) {
        Position position = at(list);
        if (results.size() > 1 || list.ARRAY() != null) {
            throw SyntaxErrors.unexpected(list.FOR().getSymbol(), "Write [result FOR x IN list]");
        }
        Expression source = expressions.expression(list.expression(0));
        if (list.IF() == null) {
            return call("list_apply", source, lambda(position, list.name(), results.getFirst()));
        }
        Expression pair = call(
                "struct_pack",
                new Expression.Named(position, "filter", expressions.expression(list.expression(1))),
                new Expression.Named(position, "result", results.getFirst()));
        Expression pairs = call("list_apply", source, lambda(position, list.name(), pair));
        return call("list_apply", call("list_filter", pairs, fieldOf(position, "filter")), fieldOf(position, "result"));
    }

    private static Expression fieldOf(Position position, String field) {
        Expression element = new Expression.Column(position, List.of("elem"));
        Expression name = new Expression.Literal(position, LiteralKind.STRING, field);
        return new Expression.Lambda(position, List.of("elem"), call("struct_extract", element, name));
    }

    private static String fieldName(Expression key) {
        return switch (key) {
            case Expression.Column column when column.parts().size() == 1 -> column.name();
            case Expression.Literal literal when literal.kind() == LiteralKind.STRING -> literal.text();
            default ->
                throw key.position()
                        .bindError("A field is named by a word or a string. For other keys, write MAP {...}");
        };
    }

    private static Expression call(String function, Expression... arguments) {
        return new Expression.Call(arguments[0].position(), function, List.of(arguments));
    }
}
