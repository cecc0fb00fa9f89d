package dev.skein.planner.dialect;

import dev.skein.planner.syntax.Expression;
import org.jspecify.annotations.Nullable;

/// The part of [ExpressionText] for nested values.
record NestedText(ExpressionText text) {
    ExpressionText write(Expression.Nested expression) {
        return switch (expression) {
            case Expression.Lambda lambda ->
                text.add("(lambda ")
                        .each(lambda.parameters(), ", ", text::name)
                        .add(": ")
                        .expression(lambda.body())
                        .add(")");
            case Expression.ArrayLiteral array ->
                text.add("(ARRAY[")
                        .each(array.elements(), ", ", text::expression)
                        .add("])");
            case Expression.ArrayQuery array ->
                text.add(
                                "(SELECT CASE  WHEN ((array_agg(#1) IS NULL)) THEN (list_value()) ELSE array_agg(#1) END FROM ")
                        .subquery(array.query())
                        .add(")");
            case Expression.Subscript subscript ->
                text.expression(subscript.value())
                        .add("[")
                        .expression(subscript.index())
                        .add("]");
            case Expression.Slice slice -> slice(slice);
            case Expression.Field field ->
                text.add("(").expression(field.value()).add(").").name(field.name());
            case Expression.AnyElement any ->
                text.add("(")
                        .expression(any.argument())
                        .add(" " + ExpressionText.symbol(any.comparison()) + " ANY(SELECT unnest(")
                        .expression(any.list())
                        .add(")))");
        };
    }

    private ExpressionText slice(Expression.Slice slice) {
        text.expression(slice.value());
        bound("[", slice.first(), "");
        bound(":", slice.last(), slice.step() == null ? "" : "-");
        bound(slice.step() == null ? "" : ":", slice.step(), "");
        return text.add("]");
    }

    private void bound(String before, @Nullable Expression bound, String missing) {
        if (bound == null) {
            text.add(before + missing);
        } else {
            text.add(before).expression(bound);
        }
    }
}
