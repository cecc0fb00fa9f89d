package dev.skein.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// An item of a SELECT list.
public sealed interface SelectItem {
    record Single(Expression expression, @Nullable String alias) implements SelectItem {}

    /// `*` or `table.*`.
    record Star(
            Position position,
            @Nullable String table,
            List<Expression.Column> excluded,
            List<Replacement> replaced,
            List<Renaming> renamed)
            implements SelectItem {
        public static Star everything(Position position) {
            return new Star(position, null, List.of(), List.of(), List.of());
        }
    }

    record Replacement(Expression.Column column, Expression expression) {}

    record Renaming(Expression.Column column, String name) {}
}
