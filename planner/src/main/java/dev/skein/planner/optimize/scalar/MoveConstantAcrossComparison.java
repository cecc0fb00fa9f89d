package dev.skein.planner.optimize.scalar;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/// Leaves an integer alone on its side of a comparison with a constant, so that a scan can prune and filter on it.
///
///     n + 5 > 12   =>   n > 7
///     10 - n < 3   =>   n > 7
///
/// The sum is never computed, so it cannot overflow, and the comparison gives the true answer.
final class MoveConstantAcrossComparison {
    private MoveConstantAcrossComparison() {}

    static Expr apply(Expr expression) {
        if (!(expression instanceof Expr.Compare(Comparison comparison, Expr.Call call, Expr.Literal bound))
                || !(call.function().equals("+") || call.function().equals("-"))
                || call.children().size() != 2
                || !call.type().isInteger()
                || !ExactNumbers.fits(BigInteger.valueOf(-1), call.type())
                || !call.children().stream().allMatch(operand -> operand.type().equals(call.type()))) {
            return expression;
        }
        boolean constantFirst = call.children().getFirst() instanceof Expr.Literal;
        List<Expr> operands = constantFirst ? call.children().reversed() : call.children();
        BigDecimal limit = ExactNumbers.of(bound.value(), 0);
        BigDecimal term =
                operands.getLast() instanceof Expr.Literal literal ? ExactNumbers.of(literal.value(), 0) : null;
        if (limit == null || term == null) {
            return expression;
        }
        boolean subtracts = call.function().equals("-");
        boolean flips = subtracts && constantFirst;
        BigInteger moved =
                (flips ? term.subtract(limit) : subtracts ? limit.add(term) : limit.subtract(term)).toBigIntegerExact();
        if (!ExactNumbers.fits(moved, call.type())) {
            return expression;
        }
        Expr literal = new Expr.Literal(Value.wide(moved), call.type());
        return apply(MoveCastToConstant.apply(
                new Expr.Compare(flips ? comparison.mirrored() : comparison, operands.getFirst(), literal)));
    }
}
