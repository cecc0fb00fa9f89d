package dev.skein.planner.bind;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.Parameters;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.ConstantRows;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Position;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/// Binds the expressions of one clause. The results read the scope's columns, and the aggregates of the clause's
/// [Grouping] as further columns after those.
record ExpressionBinder(Environment environment, Scope scope, Clause clause) {
    static ExpressionBinder withoutColumns(Environment environment, String clause) {
        Scope oneRow = new Scope(ConstantRows.oneRow(environment.binding().cluster()), List.of());
        return new ExpressionBinder(environment, oneRow, Clause.plain(clause));
    }

    Binding binding() {
        return environment.binding();
    }

    ExpressionBinder in(Clause other) {
        return new ExpressionBinder(environment, scope, other);
    }

    ColumnBinder columns() {
        return new ColumnBinder(environment, scope, clause);
    }

    RexNode condition(Expression expression) {
        return Coercer.cast(operand(expression), Type.BOOLEAN);
    }

    Operand operand(Expression expression) {
        Position position = expression.position();
        binding().budget().enter(position);
        Operand operand = switch (expression) {
            case Expression.Column column -> columns().bind(column);
            case Expression.Parameter parameter -> parameter(parameter);
            case Expression.Window window
            when new Macros(this).expand(window) instanceof Expression body -> operand(body);
            case Expression.Call call
            when new Macros(this).expand(call) instanceof Expression body ->
                operand(binding().catalog().sortDefaults().writeInto(body));
            default -> new Operand(node(expression), expression instanceof Expression.Literal, position);
        };
        binding().budget().leave();
        return operand;
    }

    List<Operand> operands(List<Expression> expressions) {
        List<Operand> operands = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            operands.add(operand(expression));
        }
        return operands;
    }

    /// Binds an expression that is written once and evaluated more than once. Sharing the first result would hide
    /// from the [Budget] how large the plan grows.
    Operand again(Expression expression) {
        int volatileCalls = binding().volatileCalls();
        Operand operand = operand(expression);
        if (binding().volatileCalls() > volatileCalls) {
            throw expression.position().unsupported("Reusing a volatile expression", "Compute it in a derived table");
        }
        return operand;
    }

    RexNode bind(Expression expression) {
        return operand(expression).node();
    }

    private RexNode node(Expression expression) {
        return switch (expression) {
            case Expression.Literal literal -> literal(literal);
            case Expression.Column _, Expression.Parameter _ -> bind(expression);
            case Expression.Call call when new SessionFunctions(this).bind(call) instanceof RexNode value -> value;
            case Expression.Call call when new NestedBinder(this).call(call) instanceof RexNode value -> value;
            case Expression.Nested nested -> new NestedBinder(this).bind(nested);
            case Expression.Call call -> new CallBinder(this).call(call);
            case Expression.Chained chained -> bind(chained.call());
            case Expression.Positional column -> scope.read(scope.at(column), column.position());
            case Expression.Named named ->
                throw named.position().unsupported("A named argument of this function", "Give the arguments in order");
            case Expression.Star _, Expression.Columns _ -> throw StarExpansion.misplacedStar(expression.position());
            case Expression.OrderedCall ordered -> new CallBinder(this).aggregate(ordered.call(), ordered);
            case Expression.Window window -> new WindowBinder(this, window).bind();
            case Expression.Operator operator -> new CallBinder(this).operator(operator);
            case Expression.Like like -> new CallBinder(this).like(like);
            case Expression.Compare compare -> new ComparisonBinder(this).compare(compare);
            case Expression.Between between -> new ComparisonBinder(this).between(between);
            case Expression.InList in -> new ComparisonBinder(this).in(in);
            case Expression.Any any -> new SubqueryBinder(this).any(any);
            case Expression.Exists exists -> new SubqueryBinder(this).exists(exists);
            case Expression.Subquery subquery -> new SubqueryBinder(this).scalar(subquery);
            case Expression.And and -> Calls.and(Coercer.cast(operands(and.terms()), Type.BOOLEAN));
            case Expression.Or or -> Calls.or(Coercer.cast(operands(or.terms()), Type.BOOLEAN));
            case Expression.Not not -> Calls.not(condition(not.condition()));
            case Expression.IsNull test -> negatedIf(test.negated(), Calls.isNull(bind(test.argument())));
            case Expression.Case choice -> choice(choice);
            case Expression.Cast cast ->
                Coercer.cast(operand(cast.argument()), binding().dialect().type(cast.type()), cast.orNull());
        };
    }

    static RexNode negatedIf(boolean negated, RexNode condition) {
        return negated ? Calls.not(condition) : condition;
    }

    /// `results` has one more member than `conditions`: the ELSE result.
    RexNode choice(List<RexNode> conditions, List<Operand> results, Position position) {
        // DuckDB starts from the ELSE result, and combining types is not associative.
        List<Operand> elseFirst = new ArrayList<>(results);
        elseFirst.addFirst(elseFirst.removeLast());
        Type type = binding().coercer().commonType(elseFirst, position);
        List<RexNode> parts = new ArrayList<>();
        for (int branch = 0; branch < conditions.size(); branch++) {
            parts.add(conditions.get(branch));
            parts.add(Coercer.cast(results.get(branch), type));
        }
        parts.add(Coercer.cast(results.getLast(), type));
        return Calls.choice(parts);
    }

    private RexNode choice(Expression.Case choice) {
        List<RexNode> conditions = new ArrayList<>();
        List<Operand> results = new ArrayList<>();
        for (Expression.Branch branch : choice.branches()) {
            Expression test = choice.condition(branch);
            boolean repeatsOperand = choice.operand() != null && !conditions.isEmpty();
            conditions.add(repeatsOperand ? again(test).node() : condition(test));
            results.add(operand(branch.result()));
        }
        results.add(
                choice.otherwise() == null
                        ? new Operand(Literals.of(Type.NULL, Value.NULL), true, choice.position())
                        : operand(choice.otherwise()));
        return choice(conditions, results, choice.position());
    }

    private Operand parameter(Expression.Parameter parameter) {
        Parameters parameters = binding().parameters();
        Expr.Literal value = parameters.value(parameter);
        return new Operand(
                Literals.of(value.type(), value.value()),
                value.type().equals(Type.VARCHAR),
                parameter.position(),
                type -> parameters.want(parameter, type));
    }

    private RexNode literal(Expression.Literal syntax) {
        Expr.Literal literal = binding().dialect().literal(syntax);
        return Literals.of(literal.type(), literal.value());
    }
}
