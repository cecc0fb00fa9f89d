package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Coercions;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.syntax.Expression;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// Binds the functions that work on their arguments' types.
record TypeFunctions(ExpressionBinder expressions) {
    /// Null for any other function.
    @Nullable
    RexNode bind(Expression.Call call) {
        int count = call.arguments().size();
        return switch (call.name()) {
            case "can_cast_implicitly" -> count == 2 ? widens(operands(call)) : null;
            case "cast_to_type" -> count == 2 ? castToType(operands(call)) : null;
            case "replace_type" -> count == 3 ? replaceType(operands(call)) : null;
            case "constant_or_null" -> count >= 2 ? constantOrNull(operands(call)) : null;
            default -> null;
        };
    }

    private List<Operand> operands(Expression.Call call) {
        return expressions.operands(call.arguments());
    }

    private static RexNode widens(List<Operand> operands) {
        boolean widens = Coercions.castsImplicitly(
                operands.getFirst().type(), operands.getLast().type());
        return Literals.of(Type.BOOLEAN, widens ? Value.TRUE : Value.FALSE);
    }

    private static RexNode castToType(List<Operand> operands) {
        if (operands.getLast().type().equals(Type.NULL)) {
            throw operands.getLast().position().bindError("cast_to_type cannot cast to the type of NULL");
        }
        return Coercer.cast(operands.getFirst(), operands.getLast().type());
    }

    private static RexNode replaceType(List<Operand> operands) {
        Operand value = operands.getFirst();
        return Coercer.cast(
                value,
                replace(value.type(), operands.get(1).type(), operands.getLast().type()));
    }

    private static Type replace(Type type, Type from, Type to) {
        if (type.equals(from)) {
            return to;
        }
        return type.isNested()
                ? type.withChildren(type.children().stream()
                        .map(child -> replace(child, from, to))
                        .toList())
                : type;
    }

    private static RexNode constantOrNull(List<Operand> operands) {
        Operand value = operands.getFirst();
        RexNode anyNull = Calls.or(operands.stream()
                .skip(1)
                .map(operand -> Calls.isNull(operand.node()))
                .toList());
        return Calls.choice(List.of(anyNull, Literals.of(value.type(), Value.NULL), value.node()));
    }
}
