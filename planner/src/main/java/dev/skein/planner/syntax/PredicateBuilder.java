package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.core.plan.Comparison;
import dev.skein.planner.syntax.grammar.SqlLexer;
import dev.skein.planner.syntax.grammar.SqlParser.BetweenContext;
import dev.skein.planner.syntax.grammar.SqlParser.ComparatorContext;
import dev.skein.planner.syntax.grammar.SqlParser.ComparisonContext;
import dev.skein.planner.syntax.grammar.SqlParser.InContext;
import dev.skein.planner.syntax.grammar.SqlParser.IsDistinctContext;
import dev.skein.planner.syntax.grammar.SqlParser.IsNullContext;
import dev.skein.planner.syntax.grammar.SqlParser.IsTruthContext;
import dev.skein.planner.syntax.grammar.SqlParser.LikeContext;
import dev.skein.planner.syntax.grammar.SqlParser.NotContext;
import dev.skein.planner.syntax.grammar.SqlParser.PlainValueContext;
import dev.skein.planner.syntax.grammar.SqlParser.PredicateContext;
import dev.skein.planner.syntax.grammar.SqlParser.QuantifiedContext;
import java.util.List;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/// Builds comparisons and the other tests that give a BOOLEAN.
final class PredicateBuilder {
    private final ExpressionBuilder expressions;
    private final QueryBuilder queries;
    private final Depth depth;

    PredicateBuilder(ExpressionBuilder expressions, QueryBuilder queries, Depth depth) {
        this.expressions = expressions;
        this.queries = queries;
        this.depth = depth;
    }

    Expression predicate(PredicateContext predicate) {
        return predicate instanceof PlainValueContext plain
                ? expressions.value(plain.value())
                : depth.below(1, predicate, () -> test(predicate));
    }

    private Expression test(PredicateContext test) {
        Position position = at(test);
        return switch (test) {
            case ComparisonContext compare -> compare(compare);
            case NotContext not -> new Expression.Not(position, predicate(not.predicate()));
            case BetweenContext between -> between(between);
            case InContext in -> in(in);
            case LikeContext like -> like(like);
            case QuantifiedContext quantified -> quantified(quantified);
            case IsDistinctContext is ->
                new Expression.Compare(
                        position,
                        is.NOT() == null ? Comparison.DISTINCT : Comparison.NOT_DISTINCT,
                        predicate(is.predicate(0)),
                        predicate(is.predicate(1)));
            case IsNullContext is ->
                new Expression.IsNull(position, predicate(is.predicate()), is.NOT() != null || is.NOTNULL() != null);
            case IsTruthContext is -> isTruth(is);
            default -> throw new IllegalArgumentException(test.getText());
        };
    }

    private Expression compare(ComparisonContext compare) {
        if (compare.predicate(0) instanceof ComparisonContext) {
            throw SyntaxErrors.unexpected(compare.comparator().getStart(), "Combine comparisons with AND");
        }
        return new Expression.Compare(
                at(compare.comparator()),
                comparison(compare.comparator()),
                predicate(compare.predicate(0)),
                predicate(compare.predicate(1)));
    }

    private Expression isTruth(IsTruthContext is) {
        Position position = at(is);
        return new Expression.Compare(
                position,
                is.NOT() == null ? Comparison.NOT_DISTINCT : Comparison.DISTINCT,
                ExpressionBuilder.cast(predicate(is.predicate()), "BOOLEAN"),
                ExpressionBuilder.truth(position, is.TRUE() != null));
    }

    private Expression between(BetweenContext between) {
        if (between.SYMMETRIC() != null) {
            throw at(between).unsupported("BETWEEN SYMMETRIC", "Test both orders with OR");
        }
        Expression test = new Expression.Between(
                at(between),
                predicate(between.predicate()),
                expressions.value(between.value(0)),
                expressions.value(between.value(1)));
        return negatedBy(between.NOT(), test);
    }

    private Expression in(InContext in) {
        Position position = at(in);
        Expression argument = predicate(in.predicate());
        if (in.query() != null) {
            return negatedBy(
                    in.NOT(), new Expression.Any(position, Comparison.EQUAL, argument, queries.query(in.query())));
        }
        if (in.expressions() == null) {
            return negatedBy(
                    in.NOT(),
                    new Expression.Call(position, "contains", List.of(expressions.value(in.value()), argument)));
        }
        return negatedBy(
                in.NOT(), new Expression.InList(position, argument, expressions.expressions(in.expressions())));
    }

    private Expression like(LikeContext like) {
        Position position = at(like);
        Expression text = predicate(like.predicate());
        Expression pattern = expressions.value(like.value(0));
        if (like.GLOB() != null || like.SIMILAR() != null) {
            if (like.ESCAPE() != null) {
                throw position.unsupported("ESCAPE with GLOB or SIMILAR TO", "Escape with a backslash");
            }
            return negatedBy(
                    like.NOT(),
                    like.GLOB() != null
                            ? new Expression.Operator(position, "~~~", List.of(text, pattern))
                            : new Expression.Call(position, "regexp_full_match", List.of(text, pattern)));
        }
        Expression escape = like.ESCAPE() == null ? null : expressions.value(like.value(1));
        return new Expression.Like(position, text, pattern, escape, like.ILIKE() != null, like.NOT() != null);
    }

    private Expression quantified(QuantifiedContext test) {
        Position position = at(test);
        if (test.comparator() == null) {
            return anyPattern(test);
        }
        Comparison comparison = comparison(test.comparator());
        Comparison tested = test.ALL() == null ? comparison : comparison.negated();
        Expression argument = predicate(test.predicate());
        return negatedBy(
                test.ALL(),
                test.query() == null
                        ? new Expression.AnyElement(
                                position, tested, argument, expressions.expression(test.expression()))
                        : new Expression.Any(position, tested, argument, queries.query(test.query())));
    }

    /// `text ~ ANY (patterns)` looks for TRUE among the tests' results, and ALL for the absence of FALSE.
    private Expression anyPattern(QuantifiedContext test) {
        Position position = at(test);
        String symbol = test.matcher().getText();
        if (test.query() != null || !symbol.matches("!?~\\*?")) {
            throw position.unsupported(
                    "ANY or ALL with " + Tokens.source(test.matcher()), "Combine tests with AND or OR");
        }
        String pattern = "each pattern";
        Expression match = ExpressionBuilder.regularMatch(
                position, symbol, predicate(test.predicate()), new Expression.Column(position, List.of(pattern)));
        Expression results = new Expression.Call(
                position,
                "list_transform",
                List.of(
                        expressions.expression(test.expression()),
                        new Expression.Lambda(position, List.of(pattern), match)));
        Expression sought = ExpressionBuilder.truth(position, test.ALL() == null);
        return negatedBy(test.ALL(), new Expression.AnyElement(position, Comparison.EQUAL, sought, results));
    }

    private static Expression negatedBy(@Nullable TerminalNode keyword, Expression test) {
        return keyword == null ? test : new Expression.Not(test.position(), test);
    }

    private static Comparison comparison(ComparatorContext comparator) {
        return switch (comparator.getStart().getType()) {
            case SqlLexer.EQUAL -> Comparison.EQUAL;
            case SqlLexer.NOT_EQUAL -> Comparison.NOT_EQUAL;
            case SqlLexer.LESS -> Comparison.LESS;
            case SqlLexer.LESS_OR_EQUAL -> Comparison.LESS_OR_EQUAL;
            case SqlLexer.GREATER -> Comparison.GREATER;
            default -> Comparison.GREATER_OR_EQUAL;
        };
    }
}
