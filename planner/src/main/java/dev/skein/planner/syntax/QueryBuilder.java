package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.planner.syntax.Query.SetOperator;
import dev.skein.planner.syntax.grammar.SqlLexer;
import dev.skein.planner.syntax.grammar.SqlParser.ArgumentsContext;
import dev.skein.planner.syntax.grammar.SqlParser.CommonTableContext;
import dev.skein.planner.syntax.grammar.SqlParser.DescriptionContext;
import dev.skein.planner.syntax.grammar.SqlParser.ExpressionContext;
import dev.skein.planner.syntax.grammar.SqlParser.IntersectionContext;
import dev.skein.planner.syntax.grammar.SqlParser.LaterClauseContext;
import dev.skein.planner.syntax.grammar.SqlParser.LimitContext;
import dev.skein.planner.syntax.grammar.SqlParser.NestedQueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.PivotQueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.QueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.SelectContext;
import dev.skein.planner.syntax.grammar.SqlParser.SelectListContext;
import dev.skein.planner.syntax.grammar.SqlParser.SimpleQueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.SortItemContext;
import dev.skein.planner.syntax.grammar.SqlParser.TableQueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.UnionContext;
import dev.skein.planner.syntax.grammar.SqlParser.UnpivotQueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.ValueContext;
import dev.skein.planner.syntax.grammar.SqlParser.ValuesContext;
import dev.skein.planner.syntax.grammar.SqlParser.ValuesQueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.WithContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/// Builds the queries of one statement from their parse trees.
final class QueryBuilder {
    private final Depth depth = new Depth();
    private final ExpressionBuilder expressions = new ExpressionBuilder(this, depth);
    private final RelationBuilder relations = new RelationBuilder(this, depth);
    private final SelectItemBuilder items = new SelectItemBuilder(expressions);

    private final WindowBuilder windows = new WindowBuilder(this);
    /// How often each table name has appeared so far.
    private final Map<String, Integer> mentions = new HashMap<>();

    static Query everythingFrom(Relation source) {
        Position position = source.position();
        return new Query.Select(
                position, false, List.of(SelectItem.Star.everything(position)), source, null, null, null);
    }

    Expression expression(ExpressionContext expression) {
        return expressions.expression(expression);
    }

    Relation named(Position position, List<String> parts) {
        mentions.merge(Names.key(parts.getLast()), 1, Integer::sum);
        return new Relation.Named(position, parts);
    }

    Query query(QueryContext query) {
        return windows.inOwnScope(() -> with(query.with(), () -> ordered(query)));
    }

    WindowBuilder windows() {
        return windows;
    }

    List<Expression> arguments(@Nullable ArgumentsContext arguments) {
        return new CallBuilder(expressions).arguments(arguments);
    }

    Expression value(ValueContext value) {
        return expressions.value(value);
    }

    Query with(@Nullable WithContext with, Supplier<Query> rest) {
        if (with == null) {
            return rest.get();
        }
        List<Query.CommonTable> tables = new ArrayList<>();
        for (CommonTableContext table : with.commonTable()) {
            tables.add(commonTable(table, with.RECURSIVE() != null));
        }
        Query body = rest.get();
        tables.replaceAll(table -> table.withMentions(mentionsOf(table.name()) - table.mentions()));
        return new Query.With(at(with), List.copyOf(tables), body);
    }

    Query values(ValuesContext values) {
        return new Query.Values(
                at(values),
                values.valuesRow().stream()
                        .map(row -> expressions.expressions(row.expressions()))
                        .toList());
    }

    /// The result's `mentions` are those up to the end of the definition.
    private Query.CommonTable commonTable(CommonTableContext table, boolean recursive) {
        String name = Tokens.text(table.alias());
        int before = mentionsOf(name);
        Query query = query(table.query());
        if (table.KEY() != null) {
            throw at(table).unsupported("USING KEY", "Recurse with UNION, and aggregate the result by the key");
        }
        Query.Materialized stated = table.NOT() == null ? Query.Materialized.ALWAYS : Query.Materialized.NEVER;
        return new Query.CommonTable(
                at(table),
                name,
                Tokens.names(table.names()),
                query,
                recursive && mentionsOf(name) > before,
                table.MATERIALIZED() == null ? Query.Materialized.UNSTATED : stated,
                mentionsOf(name));
    }

    private int mentionsOf(String name) {
        return mentions.getOrDefault(Names.key(name), 0);
    }

    private Query ordered(QueryContext query) {
        Query input = union(query.union());
        if (query.orderBy() == null && query.limit() == null && query.offset() == null) {
            return input;
        }
        List<Query.SortItem> keys = query.orderBy() == null
                ? List.of()
                : query.orderBy().sortItem().stream().map(this::sortItem).toList();
        Expression offset =
                query.offset() == null ? null : expression(query.offset().expression());
        return new Query.Ordered(at(query), input, keys, limit(query.limit()), offset);
    }

    Query.SortItem sortItem(SortItemContext item) {
        Query.NullOrder nulls = Query.NullOrder.UNSTATED;
        if (item.NULLS() != null) {
            nulls = item.FIRST() != null ? Query.NullOrder.FIRST : Query.NullOrder.LAST;
        }
        boolean all = item.ALL() != null || Tokens.isStar(item.expression());
        return new Query.SortItem(
                all ? null : expression(item.expression()),
                item.DESC() != null,
                nulls,
                item.ASC() != null || item.DESC() != null);
    }

    private @Nullable Expression limit(@Nullable LimitContext limit) {
        if (limit == null || limit.ALL() != null) {
            return null;
        }
        if (limit.TIES() != null) {
            throw at(limit).unsupported("WITH TIES", "Give a number of rows");
        }
        if (limit.expression() != null) {
            Expression count = expression(limit.expression());
            return limit.percent == null ? count : new Expression.Operator(at(limit), "%", List.of(count));
        }
        return limit.value() == null
                ? new Expression.Literal(at(limit), Expression.LiteralKind.NUMBER, "1")
                : expressions.value(limit.value());
    }

    private Query union(UnionContext union) {
        List<IntersectionContext> inputs = union.intersection();
        return chain(union.setOperator(), index -> intersection(inputs.get(index)));
    }

    private Query intersection(IntersectionContext intersection) {
        List<SimpleQueryContext> inputs = intersection.simpleQuery();
        return chain(intersection.intersectOperator(), index -> simpleQuery(inputs.get(index)));
    }

    /// Makes one node of each run of the same operator.
    private Query chain(List<? extends ParserRuleContext> operators, IntFunction<Query> input) {
        Query result = input.apply(0);
        int runs = 0;
        for (int next = 0; next < operators.size(); ) {
            ParserRuleContext operator = operators.get(next);
            if (++runs > Limits.NESTING) {
                throw Limits.tooNested(at(operator));
            }
            List<Query> inputs = new ArrayList<>(List.of(result));
            while (next < operators.size() && isSameOperator(operator, operators.get(next))) {
                inputs.add(input.apply(++next));
            }
            boolean byName = operator.getToken(SqlLexer.NAME, 0) != null;
            SetOperator kind = SetOperator.valueOf(operator.getStart().getText().toUpperCase(Locale.ROOT));
            boolean all = operator.getToken(SqlLexer.ALL, 0) != null;
            result = new Query.SetOperation(at(operator), kind, all, byName, List.copyOf(inputs));
        }
        return result;
    }

    private static boolean isSameOperator(ParserRuleContext first, ParserRuleContext second) {
        return Names.same(first.getText(), second.getText());
    }

    private Query simpleQuery(SimpleQueryContext query) {
        return switch (query) {
            case SelectContext select -> select(select);
            case ValuesQueryContext values -> values(values.values());
            case TableQueryContext table -> everythingFrom(named(at(table), Tokens.parts(table.qualifiedName())));
            case NestedQueryContext nested -> query(nested.query());
            case DescriptionContext description ->
                everythingFrom(
                        new Relation.Description(at(query), described(description), description.SUMMARIZE() != null));
            case PivotQueryContext pivot ->
                everythingFrom(new PivotBuilder(this).pivot(pivot, relations.joined(pivot.joined())));
            case UnpivotQueryContext unpivot ->
                everythingFrom(new PivotBuilder(this).unpivot(unpivot, relations.joined(unpivot.joined())));
            default -> throw new IllegalArgumentException(query.getText());
        };
    }

    private Query described(DescriptionContext description) {
        if (description.query() != null) {
            return depth.below(1, description, () -> query(description.query()));
        }
        return everythingFrom(
                description.string() != null
                        ? named(at(description.string()), List.of(Tokens.text(description.string())))
                        : named(at(description.qualifiedName()), Tokens.parts(description.qualifiedName())));
    }

    private Query select(SelectContext select) {
        windows.define(select.laterClause().stream()
                .flatMap(clause -> clause.namedWindow().stream())
                .toList());
        Expression qualify = null;
        Relation from = select.from() == null ? null : relations.from(select.from());
        for (LaterClauseContext clause : select.laterClause()) {
            if (clause.SAMPLE() != null) {
                if (from == null) {
                    throw at(clause).unsupported("USING SAMPLE without FROM", "Select from a subquery");
                }
                from = SampleBuilder.sampled(from, clause.sample());
            }
            if (clause.QUALIFY() != null) {
                if (qualify != null) {
                    throw at(clause).bindError("A SELECT has only one QUALIFY");
                }
                qualify = expression(clause.expression());
            }
        }
        SelectListContext list = select.selectList();
        List<Expression> distinctOn =
                list == null || list.ON() == null ? List.of() : expressions.expressions(list.expressions());
        return new Query.Select(
                at(select),
                list != null && list.DISTINCT() != null,
                list == null
                        ? List.of(SelectItem.Star.everything(at(select)))
                        : list.selectItem().stream().map(items::item).toList(),
                from,
                select.where() == null ? null : expression(select.where().expression()),
                select.groupBy() == null ? null : GroupByBuilder.build(select.groupBy(), this),
                select.having() == null ? null : expression(select.having().expression()),
                qualify,
                distinctOn);
    }
}
