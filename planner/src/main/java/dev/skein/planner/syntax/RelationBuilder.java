package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.planner.syntax.Relation.JoinType;
import dev.skein.planner.syntax.grammar.SqlLexer;
import dev.skein.planner.syntax.grammar.SqlParser.ArgumentContext;
import dev.skein.planner.syntax.grammar.SqlParser.FileSourceContext;
import dev.skein.planner.syntax.grammar.SqlParser.FromContext;
import dev.skein.planner.syntax.grammar.SqlParser.FunctionSourceContext;
import dev.skein.planner.syntax.grammar.SqlParser.JoinContext;
import dev.skein.planner.syntax.grammar.SqlParser.JoinTypeContext;
import dev.skein.planner.syntax.grammar.SqlParser.JoinedContext;
import dev.skein.planner.syntax.grammar.SqlParser.JoinedSourceContext;
import dev.skein.planner.syntax.grammar.SqlParser.NamedSourceContext;
import dev.skein.planner.syntax.grammar.SqlParser.QuerySourceContext;
import dev.skein.planner.syntax.grammar.SqlParser.SourceContext;
import dev.skein.planner.syntax.grammar.SqlParser.TableAliasContext;
import dev.skein.planner.syntax.grammar.SqlParser.TableContext;
import dev.skein.planner.syntax.grammar.SqlParser.ValuesSourceContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Builds FROM clauses.
final class RelationBuilder {
    private final QueryBuilder queries;
    private final Depth depth;

    RelationBuilder(QueryBuilder queries, Depth depth) {
        this.queries = queries;
        this.depth = depth;
    }

    Relation from(FromContext from) {
        List<JoinedContext> items = from.joined();
        return depth.below(items.size() - 1, from, () -> {
            Relation result = joined(items.getFirst());
            for (JoinedContext item : items.subList(1, items.size())) {
                result = new Relation.Join(at(item), JoinType.INNER, result, joined(item), null);
            }
            return result;
        });
    }

    Relation joined(JoinedContext joined) {
        List<JoinContext> joins = joined.join();
        return depth.below(joins.size(), joined, () -> {
            Relation result = table(joined.table());
            for (JoinContext join : joins) {
                result = join(result, join);
            }
            return result;
        });
    }

    private Relation join(Relation left, JoinContext join) {
        Position position = at(join);
        switch (join.getStart().getType()) {
            case SqlLexer.POSITIONAL -> {
                return new Relation.Join(position, JoinType.FULL, left, table(join.table()), new Relation.Positional());
            }
            case SqlLexer.PIVOT, SqlLexer.UNPIVOT -> {
                return aliased(new PivotBuilder(queries).suffix(join.pivotSuffix(), left), join.tableAlias());
            }
            default -> {}
        }
        if (join.nearest() != null) {
            throw position.unsupported("A NEAREST join", "Join with ON or USING");
        }
        Relation right = join.table() != null ? table(join.table()) : joined(join.joined());
        Relation.JoinCondition condition = condition(join);
        if (join.ASOF() != null && condition != null) {
            condition = new Relation.AsOf(condition);
        }
        return new Relation.Join(
                position, join.BY() == null ? joinType(join.joinType()) : namedType(join), left, right, condition);
    }

    private Relation.@Nullable JoinCondition condition(JoinContext join) {
        if (join.ON() != null) {
            return new Relation.On(queries.expression(join.expression()));
        }
        if (join.USING() != null) {
            return new Relation.Using(Tokens.names(join.names()));
        }
        return join.NATURAL() != null ? new Relation.Natural() : null;
    }

    /// `JOIN BY (TYPE left)`.
    private static JoinType namedType(JoinContext join) {
        String words = Names.key(join.group().getText());
        return Stream.of(JoinType.values())
                .filter(type ->
                        join.joinType() == null && words.matches("\\(type" + Names.key(type.name()) + "(_join)?\\)"))
                .findFirst()
                .orElseThrow(
                        () -> at(join).unsupported("JOIN BY " + Tokens.source(join.group()), "Join with ON or USING"));
    }

    private static JoinType joinType(@Nullable JoinTypeContext type) {
        if (type == null) {
            return JoinType.INNER;
        }
        return switch ((type.OUTER() != null ? type.getStart() : type.getStop()).getType()) {
            case SqlLexer.LEFT -> JoinType.LEFT;
            case SqlLexer.RIGHT -> JoinType.RIGHT;
            case SqlLexer.FULL -> JoinType.FULL;
            case SqlLexer.SEMI -> JoinType.SEMI;
            case SqlLexer.ANTI -> JoinType.ANTI;
            default -> JoinType.INNER;
        };
    }

    /// LATERAL changes nothing: in DuckDB every item of a FROM clause sees those before it.
    private Relation table(TableContext table) {
        Relation whole = wholeTable(table);
        return table.sample() == null ? whole : SampleBuilder.sampled(whole, table.sample());
    }

    private Relation wholeTable(TableContext table) {
        Position position = at(table);
        if (table.AT() != null) {
            throw position.unsupported("Time travel with AT", "Query the table as it is now");
        }
        Relation source = table.ORDINALITY() == null ? source(table.source()) : withOrdinality(source(table.source()));
        if (table.alias() != null) {
            source = new Relation.Aliased(position, source, Tokens.text(table.alias()), List.of());
        }
        return aliased(source, table.tableAlias());
    }

    private static Relation aliased(Relation source, @Nullable TableAliasContext alias) {
        if (alias == null) {
            return source;
        }
        String name = Tokens.text(alias.alias() != null ? alias.alias() : alias.name());
        return new Relation.Aliased(at(alias), source, name, Tokens.names(alias.names()));
    }

    private Relation source(SourceContext source) {
        Position position = at(source);
        return switch (source) {
            case NamedSourceContext named -> queries.named(position, Tokens.parts(named.qualifiedName()));
            case FileSourceContext file -> queries.named(position, List.of(Tokens.text(file.string())));
            case FunctionSourceContext function -> function(function);
            case ValuesSourceContext values -> new Relation.Derived(position, queries.values(values.values()));
            case QuerySourceContext query -> new Relation.Derived(position, queries.query(query.query()));
            case JoinedSourceContext nested -> joined(nested.joined());
            default -> throw new IllegalArgumentException(source.getText());
        };
    }

    private static Relation withOrdinality(Relation source) {
        Position position = source.position();
        if (!(source instanceof Relation.TableFunction function)
                || !List.of("unnest", "range", "generate_series").contains(function.name())) {
            throw position.unsupported("WITH ORDINALITY after anything but unnest or a series", "Use row_number()");
        }
        List<Expression> arguments = new ArrayList<>(function.arguments());
        arguments.add(new Expression.Named(
                position, Relation.TableFunction.ORDINALITY, ExpressionBuilder.truth(position, true)));
        return new Relation.TableFunction(position, function.name(), List.copyOf(arguments));
    }

    private Relation function(FunctionSourceContext function) {
        List<Expression> arguments = new ArrayList<>();
        for (ArgumentContext argument : function.arguments() == null
                ? List.<ArgumentContext>of()
                : function.arguments().argument()) {
            arguments.add(CallBuilder.named(argument, queries.expression(argument.expression())));
        }
        return new Relation.TableFunction(
                at(function), Names.key(Tokens.text(function.functionName())), List.copyOf(arguments));
    }
}
