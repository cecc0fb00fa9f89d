package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.planner.syntax.Expression.LiteralKind;
import dev.skein.planner.syntax.grammar.SqlLexer;
import dev.skein.planner.syntax.grammar.SqlParser.ArgumentContext;
import dev.skein.planner.syntax.grammar.SqlParser.ArrayQueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.AtTimeZoneContext;
import dev.skein.planner.syntax.grammar.SqlParser.BareStarContext;
import dev.skein.planner.syntax.grammar.SqlParser.CaseContext;
import dev.skein.planner.syntax.grammar.SqlParser.CastContext;
import dev.skein.planner.syntax.grammar.SqlParser.CollateContext;
import dev.skein.planner.syntax.grammar.SqlParser.ColumnContext;
import dev.skein.planner.syntax.grammar.SqlParser.ColumnsContext;
import dev.skein.planner.syntax.grammar.SqlParser.ConjunctionContext;
import dev.skein.planner.syntax.grammar.SqlParser.ExistsContext;
import dev.skein.planner.syntax.grammar.SqlParser.ExpressionContext;
import dev.skein.planner.syntax.grammar.SqlParser.ExpressionsContext;
import dev.skein.planner.syntax.grammar.SqlParser.FactorialContext;
import dev.skein.planner.syntax.grammar.SqlParser.InfixContext;
import dev.skein.planner.syntax.grammar.SqlParser.KeywordLiteralContext;
import dev.skein.planner.syntax.grammar.SqlParser.ListContext;
import dev.skein.planner.syntax.grammar.SqlParser.MemberContext;
import dev.skein.planner.syntax.grammar.SqlParser.NumberContext;
import dev.skein.planner.syntax.grammar.SqlParser.OtherPrimaryContext;
import dev.skein.planner.syntax.grammar.SqlParser.ParenthesizedContext;
import dev.skein.planner.syntax.grammar.SqlParser.PlainPrimaryContext;
import dev.skein.planner.syntax.grammar.SqlParser.PlainValueContext;
import dev.skein.planner.syntax.grammar.SqlParser.PostfixCastContext;
import dev.skein.planner.syntax.grammar.SqlParser.PredicateContext;
import dev.skein.planner.syntax.grammar.SqlParser.PrefixContext;
import dev.skein.planner.syntax.grammar.SqlParser.PrimaryContext;
import dev.skein.planner.syntax.grammar.SqlParser.QualifiedStarContext;
import dev.skein.planner.syntax.grammar.SqlParser.StarContext;
import dev.skein.planner.syntax.grammar.SqlParser.StructContext;
import dev.skein.planner.syntax.grammar.SqlParser.SubqueryContext;
import dev.skein.planner.syntax.grammar.SqlParser.SubscriptContext;
import dev.skein.planner.syntax.grammar.SqlParser.TextContext;
import dev.skein.planner.syntax.grammar.SqlParser.TypedLiteralContext;
import dev.skein.planner.syntax.grammar.SqlParser.ValueContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/// Builds operators and their operands. [PredicateBuilder] and [CallBuilder] build the other expressions.
final class ExpressionBuilder {
    private final QueryBuilder queries;
    private final Depth depth;
    private final PredicateBuilder predicates;
    private final CallBuilder calls = new CallBuilder(this);

    ExpressionBuilder(QueryBuilder queries, Depth depth) {
        this.queries = queries;
        this.depth = depth;
        this.predicates = new PredicateBuilder(this, queries, depth);
    }

    /// The value that is the whole of an expression, or null if there is a comparison or logical operator.
    static @Nullable ValueContext soleValue(ExpressionContext expression) {
        ConjunctionContext conjunction = expression.conjunction(0);
        return expression.getChildCount() == 1
                        && conjunction.getChildCount() == 1
                        && conjunction.predicate(0) instanceof PlainValueContext plain
                ? plain.value()
                : null;
    }

    List<Expression> expressions(ExpressionsContext list) {
        return list.expression().stream().map(this::expression).toList();
    }

    Expression expression(ExpressionContext expression) {
        if (expression.getChildCount() == 1) {
            return conjunction(expression.conjunction(0));
        }
        List<Expression> terms = new ArrayList<>();
        for (ConjunctionContext conjunction : expression.conjunction()) {
            Expression term = conjunction(conjunction);
            terms.addAll(term instanceof Expression.Or or ? or.terms() : List.of(term));
        }
        return new Expression.Or(at(expression), List.copyOf(terms));
    }

    private Expression conjunction(ConjunctionContext conjunction) {
        if (conjunction.getChildCount() == 1) {
            return predicates.predicate(conjunction.predicate(0));
        }
        List<Expression> terms = new ArrayList<>();
        for (PredicateContext predicate : conjunction.predicate()) {
            Expression term = predicates.predicate(predicate);
            terms.addAll(term instanceof Expression.And and ? and.terms() : List.of(term));
        }
        return new Expression.And(at(conjunction), List.copyOf(terms));
    }

    Expression value(ValueContext value) {
        return value instanceof PlainPrimaryContext plain
                ? primary(plain.primary())
                : depth.below(1, value, () -> operation(value));
    }

    private Expression operation(ValueContext value) {
        Position position = at(value);
        return switch (value) {
            case InfixContext infix -> infix(infix);
            case PrefixContext prefix -> prefix(prefix);
            case MemberContext member -> member(member);
            case PostfixCastContext cast ->
                new Expression.Cast(position, value(cast.value()), TypeNames.of(cast.type()), false);
            case FactorialContext factorial ->
                new Expression.Call(position, "factorial", List.of(value(factorial.value())));
            case AtTimeZoneContext zone ->
                new Expression.Call(position, "timezone", List.of(value(zone.value(1)), value(zone.value(0))));
            case CollateContext _ -> throw position.unsupported("COLLATE", "Compare lower(...) of both sides");
            case SubscriptContext subscript -> new NestedBuilder(this).subscript(subscript);
            case QualifiedStarContext star
            when value(star.value()) instanceof Expression.Column table ->
                star(position, new Relation.Named(position, table.parts()).nameInDefaultSchema(), star.star());
            default -> throw position.unsupported("A star after an expression", "Write unnest(...)");
        };
    }

    private Expression infix(InfixContext infix) {
        Position position = at(infix.operator);
        String symbol = infix.operator.getText();
        Expression left = value(infix.value(0));
        Expression right = value(infix.value(1));
        return switch (symbol) {
            case "~", "!~", "~*", "!~*" -> regularMatch(position, symbol, left, right);
            case "~~", "!~~", "~~*", "!~~*" ->
                new Expression.Like(position, left, right, null, symbol.endsWith("*"), symbol.startsWith("!"));
            default -> new Expression.Operator(position, symbol, List.of(left, right));
        };
    }

    static Expression regularMatch(Position position, String symbol, Expression text, Expression pattern) {
        Expression options = new Expression.Literal(position, LiteralKind.STRING, "i");
        List<Expression> arguments = symbol.endsWith("*") ? List.of(text, pattern, options) : List.of(text, pattern);
        Expression test = new Expression.Call(position, "regexp_matches", arguments);
        return symbol.startsWith("!") ? new Expression.Not(position, test) : test;
    }

    /// A minus sign is part of a number, so that the least INTEGER is an INTEGER.
    private Expression prefix(PrefixContext prefix) {
        Expression operand = value(prefix.value());
        if (prefix.operator.getType() == SqlLexer.MINUS
                && operand instanceof Expression.Literal(var _, LiteralKind kind, String number)
                && kind == LiteralKind.NUMBER) {
            return new Expression.Literal(
                    at(prefix), kind, number.startsWith("-") ? number.substring(1) : "-" + number);
        }
        return new Expression.Operator(at(prefix), prefix.operator.getText(), List.of(operand));
    }

    private Expression member(MemberContext member) {
        if (member.OPEN() != null) {
            return calls.afterDot(member);
        }
        Expression owner = value(member.value());
        if (!(owner instanceof Expression.Column qualifier)
                || member.value().getStart().getType() == SqlLexer.OPEN) {
            return new Expression.Field(at(member), owner, Tokens.text(member.label()));
        }
        List<String> parts = new ArrayList<>(qualifier.parts());
        parts.add(Tokens.text(member.label()));
        return new Expression.Column(at(member), List.copyOf(parts));
    }

    private Expression primary(PrimaryContext primary) {
        Position position = at(primary);
        return switch (primary) {
            case ColumnContext column -> new Expression.Column(position, List.of(Tokens.text(column)));
            case NumberContext number -> new Expression.Literal(position, LiteralKind.NUMBER, number.getText());
            case TextContext text -> string(text);
            case KeywordLiteralContext literal ->
                literal.NULL() != null
                        ? new Expression.Literal(position, LiteralKind.NULL, "NULL")
                        : truth(position, literal.TRUE() != null);
            case TypedLiteralContext literal ->
                new Expression.Cast(position, string(literal.string()), TypeNames.of(literal), false);
            case CastContext cast ->
                new Expression.Cast(
                        position, expression(cast.expression()), TypeNames.of(cast.type()), cast.TRY_CAST() != null);
            case CaseContext choice -> choice(choice);
            case ExistsContext exists -> new Expression.Exists(position, queries.query(exists.query()));
            case SubqueryContext subquery -> new Expression.Subquery(position, queries.query(subquery.query()));
            case ParenthesizedContext list
            when list.expressions().getChildCount() == 1 ->
                expression(list.expressions().expression(0));
            case ParenthesizedContext row -> new Expression.Call(position, "row", expressions(row.expressions()));
            case ListContext list -> new NestedBuilder(this).list(list);
            case StructContext struct -> new NestedBuilder(this).struct(struct);
            case ArrayQueryContext array -> new Expression.ArrayQuery(position, queries.query(array.query()));
            case BareStarContext star -> star(position, null, star.star());
            case ColumnsContext columns -> columns(columns);
            case OtherPrimaryContext other
            when other.COLUMN_NUMBER() != null ->
                new Expression.Positional(
                        position, (int) Double.parseDouble(other.getText().substring(1)));
            case OtherPrimaryContext other
            when other.PARAMETER() != null ->
                new Expression.Parameter(position, other.getText().substring(1));
            case OtherPrimaryContext _ -> throw position.bindError("DEFAULT is not a value");
            default -> calls.call(primary);
        };
    }

    private Expression choice(CaseContext choice) {
        return new Expression.Case(
                at(choice),
                choice.operand == null ? null : expression(choice.operand),
                choice.branch().stream()
                        .map(branch -> new Expression.Branch(
                                expression(branch.expression(0)), expression(branch.expression(1))))
                        .toList(),
                choice.otherwise == null ? null : expression(choice.otherwise));
    }

    static Expression string(ParserRuleContext string) {
        return new Expression.Literal(at(string), LiteralKind.STRING, Tokens.text(string));
    }

    WindowBuilder windows() {
        return queries.windows();
    }

    static Expression cast(Expression argument, String type) {
        Position position = argument.position();
        return new Expression.Cast(position, argument, new Expression.TypeName(position, type, List.of()), false);
    }

    static Expression truth(Position position, boolean truth) {
        return new Expression.Literal(position, LiteralKind.BOOLEAN, Boolean.toString(truth));
    }

    private Expression star(Position position, @Nullable String table, StarContext star) {
        return new Expression.Star(position, new SelectItemBuilder(this).star(position, table, star));
    }

    private Expression columns(ColumnsContext columns) {
        ArgumentContext argument = columns.argument();
        if (argument.ASSIGN() != null || argument.name().size() > 1) {
            throw at(argument).bindError("COLUMNS takes a value, or a lambda of one parameter");
        }
        String parameter = argument.LAMBDA() == null ? null : Tokens.text(argument.name(0));
        Expression selected = new Expression.Columns(at(columns), parameter, expression(argument.expression()));
        return columns.STAR() == null ? selected : new Expression.Call(at(columns), "unpack", List.of(selected));
    }
}
