package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.functions.nested.Nested;
import dev.skein.functions.nested.NestedBuilder;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/// Checks and casts the arguments of an aggregate.
record AggregateArguments(Expression.Call syntax, List<Operand> operands, Binding binding) {
    private static final long MAX_LIMIT = 999_999;
    private static final List<Type> TIMES = List.of(Type.DATE, Type.TIME, Type.TIMESTAMP, Type.TIMESTAMPTZ);

    int count() {
        return operands.size();
    }

    RexNode node(int index) {
        return Coercer.cast(operands.get(index), operands.get(index).type());
    }

    /// Any number widens to DOUBLE, and a string literal is read as the type.
    RexNode as(int index, Type type) {
        Operand operand = operands.get(index);
        Type given = operand.type();
        boolean fits = given.equals(type)
                || given.equals(Type.NULL)
                || (type.isNumeric() && given.isNumeric())
                || (operand.bare() && given.equals(Type.VARCHAR));
        if (!fits) {
            throw noMatch();
        }
        return Coercer.cast(operand, type);
    }

    RexNode nullAs(Type type) {
        return first().equals(Type.NULL) ? as(0, type) : node(0);
    }

    RexNode dateAsTimestamp() {
        return first().equals(Type.DATE) ? Coercer.cast(operands.getFirst(), Type.TIMESTAMP) : node(0);
    }

    boolean isContinuous() {
        return first().isNumeric() || first().equals(Type.NULL) || TIMES.contains(first());
    }

    /// The first argument, in a type that has values between any two.
    RexNode continuous() {
        if (!isContinuous()) {
            throw noMatch();
        }
        return first().isInteger() || first().equals(Type.NULL) ? as(0, Type.DOUBLE) : dateAsTimestamp();
    }

    /// The first argument, in the type that DuckDB's approximate quantiles give it.
    RexNode sketched() {
        if (!isContinuous()) {
            throw noMatch();
        }
        boolean widens = syntax.name().equals("approx_quantile")
                && !operands.get(1).type().isNested();
        return switch (first().kind()) {
            case TINYINT -> widens ? as(0, Type.BIGINT) : node(0);
            case FLOAT -> widens ? as(0, Type.DOUBLE) : node(0);
            case NULL, UTINYINT, USMALLINT, UINTEGER -> as(0, Type.BIGINT);
            case UBIGINT -> as(0, Type.HUGEINT);
            default -> node(0);
        };
    }

    RexNode separator() {
        return Literals.of(Type.VARCHAR, count() == 1 ? Value.text(",") : constant(1, as(1, Type.VARCHAR)));
    }

    /// The length of a list.
    RexNode limit(int index) {
        Value limit = constant(index, as(index, Type.BIGINT));
        if (!(limit instanceof Value.Int(long count)) || count < 1 || count > MAX_LIMIT) {
            throw syntax.position()
                    .error(
                            ErrorCode.INVALID_INPUT,
                            "The count of " + syntax.name() + " must be from 1 to " + MAX_LIMIT,
                            "");
        }
        return Literals.of(Type.BIGINT, limit);
    }

    /// A quantile's fraction, or a list of them. All have a minus sign if they count from the greatest value.
    RexNode fractions(boolean signed, boolean descending) {
        boolean many = operands.get(1).type().kind() == Type.Kind.LIST;
        Type type = many ? Type.list(Type.DOUBLE) : Type.DOUBLE;
        Value given = constant(1, many ? Coercer.cast(operands.get(1), type) : as(1, type));
        List<Double> fractions = new ArrayList<>();
        for (Value value : given instanceof Value.Bytes list ? Nested.values(type, list) : List.of(given)) {
            if (!(value instanceof Value.Real(double fraction)) || !(fraction <= 1 && fraction >= (signed ? -1 : 0))) {
                throw syntax.position().bindError("A quantile must be a number from " + (signed ? -1 : 0) + " to 1");
            }
            fractions.add(fraction);
        }
        boolean negative = fractions.stream().anyMatch(fraction -> fraction < 0);
        if (negative && fractions.stream().anyMatch(fraction -> fraction > 0)) {
            throw syntax.position().bindError("The quantiles in a list must have the same sign");
        }
        List<Value> values = fractions.stream()
                .<Value>map(fraction -> new Value.Real(Math.copySign(fraction, negative == descending ? 1 : -1)))
                .toList();
        return Literals.of(type, many ? NestedBuilder.of(type, values) : values.getFirst());
    }

    SkeinException noMatch() {
        SkeinException failure = Aggregates.noMatch(
                syntax.name(), operands.stream().map(Operand::type).toList());
        return syntax.position().locating(() -> {
            throw failure;
        });
    }

    private Value constant(int index, RexNode node) {
        if (!Constants.isConstant(node)) {
            throw operands.get(index)
                    .position()
                    .unsupported(
                            "A column or subquery as argument " + (index + 1) + " of " + syntax.name(),
                            "Give a constant");
        }
        return binding.constants().evaluate(node, syntax.position());
    }

    private Type first() {
        return operands.getFirst().type();
    }
}
