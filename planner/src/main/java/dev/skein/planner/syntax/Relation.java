package dev.skein.planner.syntax;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// An item of a FROM clause.
public sealed interface Relation {
    Position position();

    /// A CTE, view, table or file, by a name that may be qualified.
    record Named(Position position, List<String> parts) implements Relation {
        private static final Set<String> DEFAULT_SCHEMAS = Set.of("main", "memory", "temp");

        /// There is one schema, which goes by the names of DuckDB's default ones.
        public static boolean isDefaultSchema(List<String> qualifiers) {
            return qualifiers.stream().map(Names::key).allMatch(DEFAULT_SCHEMAS::contains);
        }

        /// The last part.
        public String nameInDefaultSchema() {
            List<String> qualifiers = parts.subList(0, parts.size() - 1);
            if (!isDefaultSchema(qualifiers)) {
                throw position.unsupported(
                        "The schema " + Names.quote(String.join(".", qualifiers)),
                        "Name the table alone, or put a file's path in quotes");
            }
            return parts.getLast();
        }
    }

    record Derived(Position position, Query query) implements Relation {}

    record TableFunction(Position position, String name, List<Expression> arguments) implements Relation {
        /// The name of the last argument, if this clause follows the function.
        public static final String ORDINALITY = "WITH ORDINALITY";
    }

    /// `columns` rename the first columns.
    record Aliased(Position position, Relation input, String alias, List<String> columns) implements Relation {}

    /// Without a condition, a cross product.
    record Join(
            Position position,
            JoinType type,
            Relation left,
            Relation right,
            @Nullable JoinCondition condition) implements Relation {}

    /// DESCRIBE or SUMMARIZE.
    record Description(Position position, Query query, boolean summarize) implements Relation {}

    /// Without `groups`, the rows are grouped by every column that nothing else mentions.
    record Pivot(
            Position position, Relation input, List<Axis> axes, List<SelectItem.Single> aggregates, List<String> groups)
            implements Relation {}

    /// The values of `keys` that become columns: the `entries`, or else those of `query`, or else all that occur.
    record Axis(
            List<Expression> keys,
            List<Entry> entries,
            @Nullable Query query) {}

    record Entry(List<Expression> values, @Nullable String alias) {}

    /// `name` and `values` name the new columns.
    record Unpivot(
            Position position,
            Relation input,
            List<Entry> entries,
            String name,
            List<String> values,
            boolean includeNulls)
            implements Relation {}

    record Sampled(
            Position position,
            Relation input,
            double size,
            SampleUnit unit,
            @Nullable Long seed) implements Relation {}

    enum SampleUnit {
        ROWS,
        /// Each row's chance of being kept, in percent.
        CHANCE,
        /// The part of all rows that is kept, in percent.
        SHARE
    }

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

    /// Of the right rows that satisfy `condition`, only the nearest matches.
    record AsOf(JoinCondition condition) implements JoinCondition {}

    /// Rows match by their places.
    record Positional() implements JoinCondition {}
}
