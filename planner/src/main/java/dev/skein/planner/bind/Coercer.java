package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.plan.Comparison;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Argument;
import dev.skein.functions.cast.Casts;
import dev.skein.functions.nested.SortKeys;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.dialect.Dialect;
import dev.skein.planner.syntax.Position;
import java.util.List;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/// Applies the dialect's coercions, and says where one fails.
final class Coercer {
    private final Dialect dialect;

    Coercer(Dialect dialect) {
        this.dialect = dialect;
    }

    static RexNode cast(Operand operand, Type type) {
        return cast(operand, type, false);
    }

    static RexNode cast(Operand operand, Type type, boolean orNull) {
        operand.onCast().accept(type);
        if (RexLiteral.isNullLiteral(operand.node())) {
            return Literals.of(type, Value.NULL);
        }
        requireCast(operand.type(), type, operand.position());
        return Calls.cast(operand.node(), type, orNull);
    }

    static List<RexNode> cast(List<Operand> operands, Type type) {
        return operands.stream().map(operand -> cast(operand, type)).toList();
    }

    static void requireCast(Type from, Type to, Position position) {
        if (!from.equals(to) && !Casts.exists(from, to)) {
            throw position.error(ErrorCode.CONVERSION, "There is no cast from " + from + " to " + to, "");
        }
    }

    /// Refuses values that only [Keys] can match. `use` completes the phrase "… values of the type".
    static void requireComparable(Type type, String use, Position position) {
        if (SortKeys.neededToMatch(type)) {
            throw position.unsupported(use + " values of the type " + type + " here", "Use sort_key of them");
        }
    }

    Type commonType(List<Operand> operands, Position position) {
        return position.locating(() -> dialect.commonType(arguments(operands)));
    }

    Type unionType(List<Operand> columns, Position position) {
        return position.locating(() -> dialect.unionType(arguments(columns)));
    }

    Type comparisonType(List<Operand> operands, Position position) {
        return position.locating(() -> dialect.comparisonType(arguments(operands)));
    }

    RexNode compare(Comparison comparison, Operand left, Operand right, Position position) {
        Type type = comparisonType(List.of(left, right), position);
        boolean ordering = switch (comparison) {
            case EQUAL, NOT_EQUAL, DISTINCT, NOT_DISTINCT -> false;
            default -> true;
        };
        for (Operand side : List.of(left, right)) {
            if (ordering && !side.bare() && side.type().equals(Type.VARCHAR) && !type.equals(Type.VARCHAR)) {
                throw position.bindError("Cannot order a VARCHAR against a " + type + ". Cast one of them");
            }
        }
        return Calls.compare(comparison, cast(left, type), cast(right, type));
    }

    static List<Argument> arguments(List<Operand> operands) {
        return operands.stream().map(Operand::argument).toList();
    }
}
