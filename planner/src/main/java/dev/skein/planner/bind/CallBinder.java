package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Comparison;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.FunctionRegistry;
import dev.skein.functions.Signature;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.functions.aggregate.WindowFunction;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/// Binds functions and operators.
record CallBinder(ExpressionBinder expressions) {
    /// These evaluate only some of their arguments, which a function of the registry cannot do.
    private static final Set<String> CONDITIONALS = Set.of("coalesce", "ifnull", "nullif", "if");

    RexNode call(Expression.Call call) {
        String name = call.name();
        if (Aggregates.exists(name) || name.equals(GroupingSets.GROUPING)) {
            return aggregate(call, call);
        }
        if (WindowFunction.named(name) != null) {
            throw call.position().bindError("The window function " + name + " needs an OVER clause");
        }
        if (!CONDITIONALS.contains(name) && !registry().names().contains(name)) {
            throw unknown(call);
        }
        if (call.distinct() || call.filter() != null) {
            throw call.position().bindError("DISTINCT and FILTER are for aggregates, and " + name + " is not one");
        }
        return switch (name) {
            case "coalesce" -> coalesce(call, Math.max(1, call.arguments().size()));
            case "ifnull" -> coalesce(call, 2);
            case "nullif" -> nullIf(call);
            case "if" -> ifElse(call);
            default -> function(name, call.arguments(), call.position());
        };
    }

    /// `whole` is the call itself, or the call with its ORDER BY.
    RexNode aggregate(Expression.Call call, Expression whole) {
        if (whole instanceof Expression.OrderedCall && !Aggregates.exists(call.name())) {
            throw registry().names().contains(call.name())
                    ? call.position().bindError("ORDER BY is for aggregates, and " + call.name() + " is not one")
                    : unknown(call);
        }
        Grouping grouping = expressions.clause().grouping();
        if (grouping == null) {
            // An aggregate of outer columns is an outer column.
            RexNode value = new Grouping(expressions.scope()).aggregate(call, whole, expressions);
            if (Correlations.columnsRead(value, expressions.scope()).isEmpty()) {
                return value;
            }
            throw call.position()
                    .bindError("An aggregate is not allowed in "
                            + expressions.clause().name());
        }
        return grouping.aggregate(call, whole, expressions);
    }

    RexNode operator(Expression.Operator operator) {
        String symbol = operator.symbol();
        String name = symbol.equals("-") && operator.operands().size() == 1 ? "negate" : symbol;
        if (symbol.equals("+") && operator.operands().size() == 1) {
            Operand operand = expressions.operand(operator.operands().getFirst());
            if (!operand.type().isNumeric() && !operand.type().equals(Type.NULL)) {
                throw operator.position().bindError("A plus sign cannot stand before a " + operand.type());
            }
            return operand.node();
        }
        if (!registry().names().contains(name)) {
            throw operator.position().unsupported("The operator " + symbol, "");
        }
        return function(name, operator.operands(), operator.position());
    }

    RexNode like(Expression.Like like) {
        String name = like.ignoreCase() ? "ilike" : "like";
        List<Expression> arguments = like.escape() == null
                ? List.of(like.text(), like.pattern())
                : List.of(like.text(), like.pattern(), like.escape());
        return ExpressionBinder.negatedIf(like.negated(), function(name, arguments, like.position()));
    }

    private RexNode function(String name, List<Expression> arguments, Position position) {
        return resolve(name, expressions.operands(arguments), position);
    }

    RexNode resolve(String name, List<Operand> given, Position position) {
        List<Operand> operands = ScalarRules.prepare(name, given, expressions.binding());
        Signature signature = position.locating(() -> registry().resolve(name, Coercer.arguments(operands)));
        List<RexNode> cast = new ArrayList<>();
        for (Operand operand : operands) {
            cast.add(Coercer.cast(operand, signature.parameters().get(cast.size())));
        }
        if (ScalarRules.isUntypedNull(signature, operands)) {
            return Literals.of(Type.NULL, Value.NULL);
        }
        boolean deterministic = registry().isDeterministic(signature.name());
        if (!deterministic) {
            expressions.binding().countVolatileCall();
        }
        return Calls.function(signature.name(), deterministic, cast, signature.result());
    }

    private RexNode coalesce(Expression.Call call, int count) {
        List<Operand> operands = operands(call, count);
        return Calls.coalesce(Coercer.cast(operands, coercer().commonType(operands, call.position())));
    }

    private RexNode nullIf(Expression.Call call) {
        List<Operand> operands = operands(call, 2);
        RexNode equal = coercer().compare(Comparison.EQUAL, operands.getFirst(), operands.getLast(), call.position());
        Operand value = expressions.again(call.arguments().getFirst());
        return Calls.choice(List.of(equal, Literals.of(value.type(), Value.NULL), value.node()));
    }

    private RexNode ifElse(Expression.Call call) {
        List<Operand> operands = operands(call, 3);
        RexNode condition = Coercer.cast(operands.getFirst(), Type.BOOLEAN);
        return expressions.choice(List.of(condition), operands.subList(1, 3), call.position());
    }

    private List<Operand> operands(Expression.Call call, int count) {
        if (call.arguments().size() != count) {
            throw call.position()
                    .bindError(call.name() + " cannot take " + call.arguments().size() + " arguments");
        }
        return expressions.operands(call.arguments());
    }

    private SkeinException unknown(Expression.Call call) {
        if (expressions.binding().dialect().definesFunction(call.name())) {
            return call.position().unsupported("The function " + call.name(), "");
        }
        List<String> known = Stream.of(registry().names(), Aggregates.names(), CONDITIONALS)
                .flatMap(Set::stream)
                .filter(name -> Character.isLetter(name.charAt(0)))
                .toList();
        return call.position()
                .error(
                        ErrorCode.BINDER,
                        "Unknown function " + Names.quote(call.name()),
                        Names.suggest(call.name(), known));
    }

    private FunctionRegistry registry() {
        return expressions.binding().dialect().functions();
    }

    private Coercer coercer() {
        return expressions.binding().coercer();
    }
}
