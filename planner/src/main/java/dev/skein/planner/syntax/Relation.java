package dev.skein.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// An item of a FROM clause.
public sealed interface Relation {
    Position position();

    /// A CTE, view, table or file, by a name that may be qualified.
    record Named(Position position, List<String> parts) implements Relation {}

    record Derived(Position position, Query query) implements Relation {}

    record TableFunction(Position position, String name, List<Expression> arguments) implements Relation {}

    /// `columns` rename the first columns.
    record Aliased(Position position, Relation input, String alias, List<String> columns) implements Relation {}

    /// Without a condition, a cross product.
    record Join(Position position, JoinType type, Relation left, Relation right, @Nullable JoinCondition condition)
            implements Relation {}

    enum JoinType {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI
    }

    sealed interface JoinCondition {}

    record On(Expression condition) implements JoinCondition {}

    record Using(List<String> columns) implements JoinCondition {}

    record Natural() implements JoinCondition {}
}
