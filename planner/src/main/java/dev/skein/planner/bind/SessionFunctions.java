package dev.skein.planner.bind;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.time.Civil;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// Binds the functions whose values the binder knows: those that ask about an expression or about the session.
record SessionFunctions(ExpressionBinder expressions) {
    private static final Map<String, String> NAMES = Map.of(
            "current_schema", InformationSchema.SCHEMA,
            "current_database", InformationSchema.CATALOG,
            "current_catalog", InformationSchema.CATALOG);

    /// The functions that give what a keyword gives.
    private static final Map<String, String> KEYWORDS = Map.of(
            "now", "current_timestamp",
            "get_current_timestamp", "current_timestamp",
            "transaction_timestamp", "current_timestamp",
            "today", "current_date",
            "current_localtimestamp", "localtimestamp",
            "current_localtime", "localtime");

    /// Null for any other function.
    @Nullable
    RexNode bind(Expression.Call call) {
        List<Expression> arguments = call.arguments();
        if (arguments.size() != 1) {
            return arguments.isEmpty()
                    ? keyword(KEYWORDS.getOrDefault(call.name(), call.name()), expressions.binding())
                    : new TypeFunctions(expressions).bind(call);
        }
        Expression argument = arguments.getFirst();
        return switch (call.name()) {
            case "typeof" -> text(expressions.operand(argument).type().toString());
            case "age" -> {
                Expression today = new Expression.Call(call.position(), "today", List.of());
                yield expressions.bind(new Expression.Call(call.position(), "age", List.of(today, argument)));
            }
            case "alias" -> {
                expressions.operand(argument);
                yield text(SelectList.nameOf(argument, expressions));
            }
            case "current_setting" -> {
                Value name = Constants.require(argument, Type.VARCHAR, call.name(), expressions.environment());
                Expr.Literal value = expressions.binding().catalog().setting(name.toString());
                if (value == null) {
                    throw call.position().unsupported("The setting " + Names.quote(name.toString()), "");
                }
                yield Literals.of(value.type(), value.value());
            }
            default -> null;
        };
    }

    /// A function that may be written without parentheses.
    static @Nullable RexNode keyword(String name, Binding binding) {
        long now = binding.startMicros();
        return switch (name) {
            case "current_timestamp" -> moment(Type.TIMESTAMPTZ, now);
            case "localtimestamp" -> moment(Type.TIMESTAMP, now);
            case "current_date" -> moment(Type.DATE, now / Civil.DAY);
            case "localtime" -> moment(Type.TIME, now % Civil.DAY);
            default -> NAMES.get(name) instanceof String value ? text(value) : null;
        };
    }

    private static RexNode moment(Type type, long value) {
        return Literals.of(type, new Value.Int(value));
    }

    private static RexNode text(String text) {
        return Literals.of(Type.VARCHAR, Value.text(text));
    }
}
