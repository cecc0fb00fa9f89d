package dev.skein.planner.optimize.estimate;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.optimize.estimate.Estimate.Column;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.scalar.Conditions;
import dev.skein.planner.optimize.scalar.ExactNumbers;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/// Guesses the share of rows that satisfy a condition, from distinct counts and means: for where no sample applies.
record Selectivity(IntFunction<Column> columns) {
    private static final double RANGE = 0.3;
    private static final double MIN_TAIL = 0.01;
    private static final double NULLS = 0.1;
    private static final double UNKNOWN = 0.25;
    private static final double SMALLEST = 1e-12;

    double of(List<Expr> conjuncts) {
        double share = 1;
        for (Expr conjunct : conjuncts) {
            share *= of(conjunct);
        }
        return Math.max(SMALLEST, share);
    }

    /// The estimate for a computed column.
    Column column(Expr expression) {
        if (expression instanceof Expr.Column column) {
            return columns.apply(column.index());
        }
        double domain = 1;
        double distinct = 1;
        double tableRows = 1;
        BitSet read = Columns.readBy(expression);
        for (int index = read.nextSetBit(0); index >= 0; index = read.nextSetBit(index + 1)) {
            Column input = columns.apply(index);
            tableRows = Math.max(tableRows, input.tableRows());
            domain = Math.min(domain * input.domain(), tableRows);
            distinct *= input.distinct();
        }
        return new Column(expression instanceof Expr.Condition ? 2 : domain, distinct, tableRows, false);
    }

    private double of(Expr condition) {
        return switch (condition) {
            case Expr.And(List<Expr> terms) -> of(terms);
            case Expr.Or(List<Expr> terms) -> {
                double none = 1;
                for (Expr term : terms) {
                    none *= 1 - of(term);
                }
                yield 1 - none;
            }
            case Expr.Compare compare ->
                switch (compare.comparison()) {
                    case EQUAL, NOT_DISTINCT -> equality(compare);
                    case NOT_EQUAL, DISTINCT -> Math.max(RANGE, 1 - equality(compare));
                    case GREATER, GREATER_OR_EQUAL -> above(compare, RANGE);
                    case LESS, LESS_OR_EQUAL -> 1 - above(compare, 1 - RANGE);
                };
            case Expr.In in ->
                Math.min(1, in.values().size() / column(in.argument()).distinct());
            case Expr.IsNull _ -> NULLS;
            default -> Conditions.isNot(condition) ? Math.max(NULLS, 1 - of(condition.children())) : UNKNOWN;
        };
    }

    /// The share above a constant. Counts and sums have long tails, so the distribution is taken to be exponential.
    private double above(Expr.Compare compare, double otherwise) {
        if (compare.left() instanceof Expr.Column column
                && column.type().isNumeric()
                && compare.right() instanceof Expr.Literal(Value value, Type type)) {
            double ratio = number(value, type) / column(column).mean();
            if (Double.isFinite(ratio)) {
                return Math.clamp(Math.exp(-ratio), MIN_TAIL, 1 - MIN_TAIL);
            }
        }
        return otherwise;
    }

    /// NaN for a value that is no finite number.
    static double number(Value value, Type type) {
        BigDecimal number = ExactNumbers.of(value, type.scale());
        return number == null ? Double.NaN : number.doubleValue();
    }

    private double equality(Expr.Compare compare) {
        Column left = column(compare.left());
        return 1
                / (compare.right() instanceof Expr.Literal
                        ? left.distinct()
                        : Math.max(left.domain(), column(compare.right()).domain()));
    }
}
