package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Comparison;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Keys;
import dev.skein.planner.syntax.Expression;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// Binds comparisons, BETWEEN and IN lists. All the operands of each are brought to one type.
record ComparisonBinder(ExpressionBinder expressions) {
    RexNode compare(Expression.Compare compare) {
        Operand left = expressions.operand(compare.left());
        Operand right = expressions.operand(compare.right());
        return coercer().compare(compare.comparison(), left, right, compare.position());
    }

    RexNode between(Expression.Between between) {
        List<Operand> operands = expressions.operands(List.of(between.argument(), between.low(), between.high()));
        Type type = coercer().comparisonType(operands, between.position());
        List<RexNode> cast = Coercer.cast(operands, type);
        RexNode argument = Coercer.cast(expressions.again(between.argument()), type);
        return Calls.and(List.of(
                Calls.compare(Comparison.GREATER_OR_EQUAL, cast.get(0), cast.get(1)),
                Calls.compare(Comparison.LESS_OR_EQUAL, argument, cast.get(2))));
    }

    /// The constants form one list, and each other member is a comparison.
    RexNode in(Expression.InList in) {
        List<Operand> operands = new ArrayList<>(List.of(expressions.operand(in.argument())));
        operands.addAll(expressions.operands(in.values()));
        Type type = coercer().comparisonType(operands, in.position());
        Set<Value> constants = new LinkedHashSet<>();
        List<RexNode> others = new ArrayList<>();
        for (Operand member : operands.subList(1, operands.size())) {
            RexNode cast = Coercer.cast(member, type);
            Value value = in.values().size() > 1 ? constant(Keys.forEquality(cast), member) : null;
            if (value != null) {
                constants.add(value);
            } else {
                others.add(cast);
            }
        }
        List<RexNode> tests = new ArrayList<>();
        if (!constants.isEmpty()) {
            tests.add(Calls.in(Keys.forEquality(Coercer.cast(operands.getFirst(), type)), List.copyOf(constants)));
        }
        for (RexNode other : others) {
            Operand argument = tests.isEmpty() ? operands.getFirst() : expressions.again(in.argument());
            tests.add(Calls.compare(Comparison.EQUAL, Coercer.cast(argument, type), other));
        }
        return Calls.or(tests);
    }

    /// Null also for a constant that fails, since that is an error only if a row reaches it.
    private @Nullable Value constant(RexNode cast, Operand member) {
        if (!Constants.isConstant(cast)) {
            return null;
        }
        try {
            return expressions.binding().constants().evaluate(cast, member.position());
        } catch (SkeinException e) {
            if (Set.of(ErrorCode.CONVERSION, ErrorCode.OVERFLOW, ErrorCode.INVALID_INPUT)
                    .contains(e.code())) {
                return null;
            }
            throw e;
        }
    }

    private Coercer coercer() {
        return expressions.binding().coercer();
    }
}
