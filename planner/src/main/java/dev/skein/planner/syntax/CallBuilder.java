package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.core.ErrorCode;
import dev.skein.planner.syntax.Expression.LiteralKind;
import dev.skein.planner.syntax.grammar.SqlLexer;
import dev.skein.planner.syntax.grammar.SqlParser.ArgumentContext;
import dev.skein.planner.syntax.grammar.SqlParser.ArgumentsContext;
import dev.skein.planner.syntax.grammar.SqlParser.CallContext;
import dev.skein.planner.syntax.grammar.SqlParser.CallSuffixContext;
import dev.skein.planner.syntax.grammar.SqlParser.ExtractContext;
import dev.skein.planner.syntax.grammar.SqlParser.IntervalContext;
import dev.skein.planner.syntax.grammar.SqlParser.IntervalUnitContext;
import dev.skein.planner.syntax.grammar.SqlParser.MemberContext;
import dev.skein.planner.syntax.grammar.SqlParser.OverlayContext;
import dev.skein.planner.syntax.grammar.SqlParser.PositionContext;
import dev.skein.planner.syntax.grammar.SqlParser.PrimaryContext;
import dev.skein.planner.syntax.grammar.SqlParser.SubstringContext;
import dev.skein.planner.syntax.grammar.SqlParser.TrimContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Builds function calls, turning the standard's special forms into the plain calls that DuckDB makes of them.
final class CallBuilder {

    private final ExpressionBuilder expressions;

    CallBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    List<Expression> arguments(@Nullable ArgumentsContext arguments) {
        return arguments == null
                ? List.of()
                : arguments.argument().stream()
                        .map(argument -> named(argument, expressions.expression(argument.expression())))
                        .toList();
    }

    static Expression named(ArgumentContext argument, Expression value) {
        if (argument.LAMBDA() != null) {
            return NestedBuilder.lambda(at(argument), argument.name(), value);
        }
        return argument.ASSIGN() == null
                ? value
                : new Expression.Named(at(argument), Tokens.text(argument.label()), value);
    }

    /// `x.f(y)` is `f(x, y)`, unless `x` is the schema.
    Expression afterDot(MemberContext member) {
        Expression receiver = expressions.value(member.value());
        List<Expression> arguments = new ArrayList<>(arguments(member.arguments()));
        boolean schema = receiver instanceof Expression.Column column && Relation.Named.isDefaultSchema(column.parts());
        if (!schema) {
            arguments.addFirst(receiver);
        }
        Expression.Call call =
                new Expression.Call(at(member), Names.key(Tokens.text(member.label())), List.copyOf(arguments));
        return receiver instanceof Expression.Column && !schema ? new Expression.Chained(at(member), call) : call;
    }

    Expression call(PrimaryContext primary) {
        return switch (primary) {
            case CallContext call -> function(call);
            case IntervalContext interval -> interval(interval);
            case ExtractContext extract -> extract(extract);
            case SubstringContext substring -> substring(substring);
            case TrimContext trim -> trim(trim);
            case OverlayContext overlay ->
                new Expression.Call(
                        at(overlay),
                        "overlay",
                        overlay.PLACING() == null
                                ? expressions.expressions(overlay.expressions())
                                : overlay.expression().stream()
                                        .map(expressions::expression)
                                        .toList());
            case PositionContext position ->
                new Expression.Call(
                        at(position),
                        "position",
                        position.IN() == null
                                ? expressions.expressions(position.expressions())
                                : List.of(expressions.value(position.value(1)), expressions.value(position.value(0))));
            default -> throw new IllegalArgumentException(primary.getText());
        };
    }

    private Expression function(CallContext call) {
        Position position = at(call);
        String name = Names.key(Tokens.text(call.functionName()));
        CallSuffixContext suffix = call.callSuffix();
        if (suffix.OVER() == null && call.nullTreatment() != null) {
            throw position.error(ErrorCode.SYNTAX, "IGNORE NULLS and RESPECT NULLS are for window functions", "");
        }
        if (suffix.EXPORT_STATE() != null) {
            throw position.unsupported("EXPORT_STATE", "");
        }

        List<Expression> arguments = new ArrayList<>();
        if (!name.equals("count") || call.DISTINCT() != null || !isStar(call.arguments())) {
            arguments.addAll(arguments(call.arguments()));
        }
        Expression filter = suffix.FILTER() == null ? null : expressions.expression(suffix.expression());
        if (name.equals("date") && arguments.size() == 1 && filter == null && call.DISTINCT() == null) {
            return ExpressionBuilder.cast(arguments.getFirst(), "DATE");
        }
        String resolved = synonym(name, suffix);
        return withClauses(
                new Expression.Call(position, resolved, List.copyOf(arguments), call.DISTINCT() != null, filter), call);
    }

    private static String synonym(String name, CallSuffixContext suffix) {
        return switch (name) {
            case "grouping_id" -> "grouping";
            case "first", "last" -> suffix.OVER() == null ? name : name + "_value";
            case "percentile_cont", "percentile_disc" ->
                suffix.WITHIN() == null ? name : name.replace("percentile", "quantile");
            default -> name;
        };
    }

    private Expression withClauses(Expression.Call function, CallContext call) {
        Position position = function.position();
        CallSuffixContext suffix = call.callSuffix();
        boolean within = suffix.WITHIN() != null;
        if (within && (call.orderBy() != null || suffix.OVER() != null || function.distinct())) {
            throw position.error(
                    ErrorCode.SYNTAX, "WITHIN GROUP cannot go with DISTINCT, OVER or another ORDER BY", "");
        }
        List<Query.SortItem> order = expressions.windows().order(within ? suffix.orderBy() : call.orderBy());
        if (suffix.OVER() == null) {
            return order.isEmpty() ? function : new Expression.OrderedCall(position, function, order, within);
        }
        boolean ignoreNulls =
                call.nullTreatment() != null && call.nullTreatment().IGNORE() != null;
        return new Expression.Window(
                position, function, order, ignoreNulls, expressions.windows().over(suffix));
    }

    private static boolean isStar(@Nullable ArgumentsContext arguments) {
        return arguments != null && Tokens.isStar(arguments);
    }

    /// The standard's precision, as in `DAY (3)`, only bounds the literal, and is ignored.
    private Expression interval(IntervalContext interval) {
        Position position = at(interval);
        Expression amount;
        if (interval.NUMBER() != null) {
            String sign = interval.MINUS() == null ? "" : "-";
            amount = new Expression.Literal(
                    position, LiteralKind.NUMBER, sign + interval.NUMBER().getText());
        } else if (interval.string() != null) {
            amount = ExpressionBuilder.string(interval.string());
        } else {
            amount = expressions.expression(interval.expression());
        }
        IntervalUnitContext unit = interval.intervalUnit();
        if (unit == null) {
            return ExpressionBuilder.cast(amount, "INTERVAL");
        }
        if (unit.TO() != null) {
            throw at(unit).unsupported("An INTERVAL with a range of units", "Write INTERVAL '1 year 2 months'");
        }
        String units = plural(unit.getStart());
        amount = ExpressionBuilder.cast(amount, "DOUBLE");
        if (!units.equals("seconds") && !units.equals("milliseconds")) {
            boolean wide = List.of("hours", "minutes", "microseconds").contains(units);
            Expression whole = new Expression.Call(position, "trunc", List.of(amount));
            amount = ExpressionBuilder.cast(whole, wide ? "BIGINT" : "INTEGER");
        }
        return new Expression.Call(position, "to_" + units, List.of(amount));
    }

    private Expression extract(ExtractContext extract) {
        String part = Tokens.text(extract.name() != null ? extract.name() : extract.string());
        if (extract.name() != null && extract.name().getStart().getType() == SqlLexer.TIME_UNIT) {
            part = partName(plural(extract.name().getStart())).toUpperCase(Locale.ROOT);
        }
        Expression field = new Expression.Literal(at(extract), LiteralKind.STRING, part);
        return new Expression.Call(
                at(extract), "date_part", List.of(field, expressions.expression(extract.expression())));
    }

    private Expression substring(SubstringContext substring) {
        List<Expression> arguments = new ArrayList<>(expressions.expressions(substring.expressions()));
        if (substring.first != null) {
            arguments.add(expressions.expression(substring.first));
        } else if (substring.length != null) {
            arguments.add(new Expression.Literal(at(substring), LiteralKind.NUMBER, "1"));
        }
        if (substring.length != null) {
            arguments.add(expressions.expression(substring.length));
        }
        return new Expression.Call(at(substring), "substring", List.copyOf(arguments));
    }

    private Expression trim(TrimContext trim) {
        List<Expression> arguments = new ArrayList<>(expressions.expressions(trim.expressions()));
        if (trim.expression() != null) {
            arguments.add(expressions.expression(trim.expression()));
        }
        String name = switch (trim.side == null ? SqlLexer.BOTH : trim.side.getType()) {
            case SqlLexer.LEADING -> "ltrim";
            case SqlLexer.TRAILING -> "rtrim";
            default -> "trim";
        };
        return new Expression.Call(at(trim), name, List.copyOf(arguments));
    }

    private static String plural(Token unit) {
        String word = Names.key(unit.getText());
        return switch (word) {
            case "century" -> "centuries";
            case "millennium", "millennia" -> "millennia";
            default -> word.endsWith("s") ? word : word + "s";
        };
    }

    /// DuckDB's name for the part of a date, which shows in the column's name.
    private static String partName(String units) {
        return switch (units) {
            case "centuries" -> "century";
            case "millennia" -> "millennium";
            case "milliseconds", "microseconds" -> units;
            default -> units.substring(0, units.length() - 1);
        };
    }
}
