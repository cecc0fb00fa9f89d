package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.planner.algebra.Keys;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;

/// A bound ORDER BY, LIMIT and OFFSET.
final class Ordering {
    private static final Pattern INTEGER = Pattern.compile("-?\\d+");
    private static final int LONGEST_ORDINAL = 9;

    private final Query.Ordered syntax;
    private final Environment environment;
    private final int width;
    private final Map<Integer, RelFieldCollation> keys = new LinkedHashMap<>();

    /// The result has `width` columns. `columns` finds the column for a key, and may add one after those.
    Ordering(Query.Ordered syntax, Scope scope, Environment environment, int width, ToIntFunction<Expression> columns) {
        this.syntax = syntax;
        this.environment = environment;
        this.width = width;
        for (Query.SortItem item : new StarExpansion(environment, scope).keys(syntax.keys())) {
            Expression key = item.key();
            if (key == null) {
                for (int column = 0; column < width; column++) {
                    add(column, item);
                }
                continue;
            }
            int ordinal = ordinal(key, width, "ORDER BY");
            if (ordinal < 0
                    && key instanceof Expression.Literal literal
                    && literal.kind() != Expression.LiteralKind.NULL) {
                throw key.position()
                        .error(ErrorCode.BINDER, "Ordering by a constant has no effect", "Put a name in double quotes");
            }
            add(ordinal >= 0 ? ordinal : columns.applyAsInt(key), item);
        }
    }

    /// The column, from 0, that an integer literal stands for, or -1 for any other expression.
    static int ordinal(Expression key, int width, String clause) {
        if (key instanceof Expression.Parameter) {
            throw key.position().bindError("A parameter cannot choose a column in " + clause);
        }
        if (key instanceof Expression.Positional column && !clause.equals("GROUP BY")) {
            return ordinal(Rewrites.number(key.position(), column.number()), width, clause);
        }
        if (!(key instanceof Expression.Literal literal)
                || literal.kind() != Expression.LiteralKind.NUMBER
                || !INTEGER.matcher(literal.text()).matches()) {
            return -1;
        }
        int number = literal.text().length() > LONGEST_ORDINAL ? 0 : Integer.parseInt(literal.text());
        if (number < 1 || number > width) {
            throw key.position().bindError("A column number in " + clause + " must be from 1 to " + width);
        }
        return number - 1;
    }

    /// Sorts and limits `input`, and drops the columns that were added for keys.
    RelNode apply(RelNode input) {
        List<RexNode> columns = Plans.columns(input);
        List<RelFieldCollation> order = new ArrayList<>();
        for (RelFieldCollation key : keys.values()) {
            RexNode standIn = Keys.forOrder(columns.get(key.getFieldIndex()));
            if (!columns.contains(standIn)) {
                columns.add(standIn);
            }
            order.add(key.withFieldIndex(columns.indexOf(standIn)));
        }
        RexNode offset = new RowCounts(environment).of(syntax.offset(), "OFFSET", input);
        RexNode limit = new RowCounts(environment).of(syntax.limit(), "LIMIT", input);
        if (keys.isEmpty() && offset == null && limit == null) {
            return input;
        }
        RelNode keyed = columns.size() == input.getRowType().getFieldCount() ? input : Plans.project(input, columns);
        RelNode sorted = LogicalSort.create(keyed, RelCollations.of(order), offset, limit);
        return Plans.firstColumns(sorted, width);
    }

    List<RelFieldCollation> keys() {
        return List.copyOf(keys.values());
    }

    static boolean nullsFirst(Query.SortItem item, Binding binding) {
        return switch (item.nulls()) {
            case FIRST -> true;
            case LAST -> false;
            case UNSTATED -> binding.dialect().nullsFirst(item.descending());
        };
    }

    private void add(int column, Query.SortItem item) {
        boolean nullsFirst = nullsFirst(item, environment.binding());
        keys.putIfAbsent(
                column,
                new RelFieldCollation(
                        column,
                        item.descending() ? Direction.DESCENDING : Direction.ASCENDING,
                        nullsFirst ? NullDirection.FIRST : NullDirection.LAST));
    }
}
