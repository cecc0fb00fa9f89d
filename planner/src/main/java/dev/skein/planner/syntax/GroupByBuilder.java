package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.planner.syntax.grammar.SqlParser.ArgumentContext;
import dev.skein.planner.syntax.grammar.SqlParser.CallContext;
import dev.skein.planner.syntax.grammar.SqlParser.ExpressionContext;
import dev.skein.planner.syntax.grammar.SqlParser.GroupByContext;
import dev.skein.planner.syntax.grammar.SqlParser.GroupKeyContext;
import dev.skein.planner.syntax.grammar.SqlParser.ParenthesizedContext;
import dev.skein.planner.syntax.grammar.SqlParser.PlainPrimaryContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Builds one GROUP BY, and writes out its ROLLUP, CUBE and GROUPING SETS.
final class GroupByBuilder {
    private static final List<List<Integer>> EMPTY_SET = List.of(List.of());

    private final QueryBuilder queries;
    private final Position position;
    private final List<Expression> keys = new ArrayList<>();

    private GroupByBuilder(QueryBuilder queries, Position position) {
        this.queries = queries;
        this.position = position;
    }

    static Query.GroupBy build(GroupByContext groupBy, QueryBuilder queries) {
        GroupByBuilder builder = new GroupByBuilder(queries, at(groupBy));
        List<List<Integer>> sets = EMPTY_SET;
        for (GroupKeyContext key : groupBy.groupKey()) {
            sets = builder.product(sets, builder.sets(key));
        }
        return new Query.GroupBy(groupBy.ALL() != null, List.copyOf(builder.keys), sets.size() == 1 ? List.of() : sets);
    }

    private List<List<Integer>> sets(GroupKeyContext key) {
        if (key.SETS() != null) {
            List<List<Integer>> sets = new ArrayList<>();
            for (GroupKeyContext inner : key.groupKey()) {
                sets.addAll(sets(inner));
                requireFew(sets.size());
            }
            return sets;
        }
        if (key.expression() == null) {
            return EMPTY_SET;
        }
        if (ExpressionBuilder.soleValue(key.expression()) instanceof PlainPrimaryContext plain
                && plain.primary() instanceof CallContext call
                && call.arguments() != null) {
            String name = Names.key(call.functionName().getText());
            if (name.equals("rollup") || name.equals("cube")) {
                return subsets(call.arguments().argument(), name.equals("cube"));
            }
        }
        return List.of(set(key.expression()));
    }

    private List<List<Integer>> subsets(List<ArgumentContext> parts, boolean cube) {
        List<List<Integer>> sets = new ArrayList<>(EMPTY_SET);
        for (ArgumentContext part : parts) {
            sets.addAll(product(cube ? sets : List.of(sets.getLast()), List.of(set(part.expression()))));
            requireFew(sets.size());
        }
        return sets;
    }

    private List<Integer> set(ExpressionContext expression) {
        if (ExpressionBuilder.soleValue(expression) instanceof PlainPrimaryContext plain
                && plain.primary() instanceof ParenthesizedContext list) {
            return list.expressions().expression().stream()
                    .flatMap(member -> set(member).stream())
                    .toList();
        }
        keys.add(queries.expression(expression));
        return List.of(keys.size() - 1);
    }

    private List<List<Integer>> product(List<List<Integer>> left, List<List<Integer>> right) {
        requireFew((long) left.size() * right.size());
        List<List<Integer>> sets = new ArrayList<>();
        for (List<Integer> first : left) {
            right.forEach(second ->
                    sets.add(Stream.concat(first.stream(), second.stream()).toList()));
        }
        return sets;
    }

    private void requireFew(long sets) {
        if (sets > Limits.GROUPING_SETS || (sets > 1 && sets * keys.size() > Limits.EXPRESSIONS)) {
            throw Limits.exceeded(
                    position,
                    "GROUP BY has more than " + Limits.GROUPING_SETS + " grouping sets, or too many keys for its sets");
        }
    }
}
