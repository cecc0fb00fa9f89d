package dev.skein.planner.bind;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.Argument;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.syntax.Position;
import java.util.function.Consumer;
import org.apache.calcite.rex.RexNode;

/// A bound expression that has yet to be coerced. A `bare` literal fits more types than its own.
///
/// @param onCast is told the type that the operand is cast to, which is how a parameter learns its type
record Operand(RexNode node, boolean bare, Position position, Consumer<Type> onCast) {
    Operand(RexNode node, boolean bare, Position position) {
        this(node, bare, position, _ -> {});
    }

    Type type() {
        return RelTypes.typeOf(node);
    }

    Argument argument() {
        Expr.Literal literal = bare ? Literals.read(node) : null;
        return new Argument(type(), literal == null ? null : literal.value());
    }
}
