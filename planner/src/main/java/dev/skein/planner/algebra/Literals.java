package dev.skein.planner.algebra;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// Constants of any type. Only NULL, TRUE and FALSE are `RexLiteral`s. The rest are opaque calls without operands,
/// because Calcite's literals lose microseconds and -0.0, and throw on distant dates.
public final class Literals {
    public static final RexLiteral TRUE = Algebra.REX.makeLiteral(true);
    public static final RexLiteral FALSE = Algebra.REX.makeLiteral(false);

    private Literals() {}

    public static RexNode of(Type type, Value value) {
        if (value.isNull()) {
            return Algebra.REX.makeNullLiteral(RelTypes.of(type));
        }
        if (type.kind() == Type.Kind.BOOLEAN) {
            return value.equals(Value.TRUE) ? TRUE : FALSE;
        }
        var constant = new SkeinOperator.Constant(new Expr.Literal(value, type));
        // The name only labels the operator, and a list may be very long.
        String name = (type.isNested() ? "#" + value.hashCode() : value) + ":" + type;
        return Calls.make(type, new SkeinOperator(name, constant, type), List.of());
    }

    /// The form in which a `Sort` takes its offset and fetch.
    public static RexLiteral rowCount(long count) {
        return Algebra.REX.makeBigintLiteral(BigDecimal.valueOf(count));
    }

    /// The constant that an expression is, or null. Also reads the numbers and strings that Calcite's rules make.
    public static Expr.@Nullable Literal read(RexNode expression) {
        if (expression instanceof RexLiteral literal) {
            Type type = RelTypes.typeOf(literal);
            return new Expr.Literal(valueOf(literal, type), type);
        }
        return expression instanceof RexCall call
                        && call.getOperator() instanceof SkeinOperator operator
                        && operator.meaning() instanceof SkeinOperator.Constant(Expr.Literal literal)
                ? literal
                : null;
    }

    private static Value valueOf(RexLiteral literal, Type type) {
        if (literal.isNull()) {
            return Value.NULL;
        }
        if (type.isFloating()) {
            return new Value.Real(valueAs(literal, Double.class));
        }
        if (type.isNumeric()) {
            return Value.wide(valueAs(literal, BigDecimal.class)
                    .movePointRight(type.scale())
                    .toBigIntegerExact());
        }
        return switch (type.kind()) {
            case BOOLEAN -> literal.isAlwaysTrue() ? Value.TRUE : Value.FALSE;
            case VARCHAR -> Value.text(valueAs(literal, String.class));
            default -> throw new IllegalArgumentException("Not a literal of Skein's: " + literal);
        };
    }

    private static <T> T valueAs(RexLiteral literal, Class<T> form) {
        return Objects.requireNonNull(literal.getValueAs(form));
    }
}
