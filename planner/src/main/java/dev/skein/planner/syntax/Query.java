package dev.skein.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Anything that gives rows.
public sealed interface Query {
    Position position();

    record Select(
            Position position,
            boolean distinct,
            List<SelectItem> items,
            @Nullable Relation from,
            @Nullable Expression where,
            @Nullable GroupBy groupBy,
            @Nullable Expression having,
            @Nullable Expression qualify,
            List<Expression> distinctOn)
            implements Query {
        public Select(
                Position position,
                boolean distinct,
                List<SelectItem> items,
                @Nullable Relation from,
                @Nullable Expression where,
                @Nullable GroupBy groupBy,
                @Nullable Expression having) {
            this(position, distinct, items, from, where, groupBy, having, null, List.of());
        }
    }

    record Values(Position position, List<List<Expression>> rows) implements Query {}

    /// A chain of one operator is one node, and applies from left to right.
    record SetOperation(Position position, SetOperator operator, boolean all, boolean byName, List<Query> inputs)
            implements Query {}

    /// ORDER BY, LIMIT and OFFSET. A percentage is the operator `%` with one operand.
    /// When `input` is a [Select], the keys also see the columns of its FROM clause.
    record Ordered(
            Position position,
            Query input,
            List<SortItem> keys,
            @Nullable Expression limit,
            @Nullable Expression offset)
            implements Query {}

    record With(Position position, List<CommonTable> tables, Query body) implements Query {}

    /// `mentions` is at least the number of places that refer to the table.
    /// Those in its own query, which make it `recursive`, do not count.
    record CommonTable(
            Position position,
            String name,
            List<String> columns,
            Query query,
            boolean recursive,
            Materialized materialized,
            int mentions) {
        CommonTable withMentions(int count) {
            return new CommonTable(position, name, columns, query, recursive, materialized, count);
        }
    }

    enum Materialized {
        ALWAYS,
        NEVER,
        UNSTATED
    }

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    /// With `all`, there are no keys: every item that holds no aggregate is one.
    ///
    /// @param sets the grouping sets, as numbers of keys; empty if all the keys are the only set
    record GroupBy(boolean all, List<Expression> keys, List<List<Integer>> sets) {
        public GroupBy(boolean all, List<Expression> keys) {
            this(all, keys, List.of());
        }
    }

    /// A null `key` is ORDER BY ALL.
    record SortItem(@Nullable Expression key, boolean descending, NullOrder nulls, boolean directionStated) {
        public SortItem(@Nullable Expression key, boolean descending, NullOrder nulls) {
            this(key, descending, nulls, true);
        }

        public SortItem withKey(Expression other) {
            return new SortItem(other, descending, nulls, directionStated);
        }
    }

    enum NullOrder {
        FIRST,
        LAST,
        UNSTATED
    }
}
