package dev.skein.functions.aggregate;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.aggregate.State.Kind;
import java.util.ArrayList;
import java.util.List;

/// Statistics of one DOUBLE, from exact sums of its powers. The sums are combined without rounding, so nothing cancels,
/// and the result does not depend on the order of the rows.
enum Moments {
    VAR_POP(2, 1),
    VAR_SAMP(2, 2),
    STDDEV_POP(2, 1),
    STDDEV_SAMP(2, 2),
    SEM(2, 1),
    SKEWNESS(3, 3),
    KURTOSIS(4, 4),
    KURTOSIS_POP(4, 2);

    private static final List<Kind> POWERS = List.of(Kind.FLOAT_SUM, Kind.SQUARES, Kind.CUBES, Kind.FOURTH_POWERS);

    private final int degree;
    private final int fewestValues;

    Moments(int degree, int fewestValues) {
        this.degree = degree;
        this.fewestValues = fewestValues;
    }

    Aggregate aggregate() {
        List<State> states = new ArrayList<>(List.of(State.ROWS, new State(Kind.NULLS, Type.DOUBLE)));
        POWERS.subList(0, degree).forEach(kind -> states.add(new State(kind, Type.DOUBLE)));
        return new Aggregate(Type.DOUBLE, states, this::finish);
    }

    private Vector finish(Vector[] states, int count, VectorBuffer into) {
        Sums[] sums = new Sums[degree];
        for (int power = 0; power < degree; power++) {
            sums[power] = Sums.of(states[2 + power], count);
        }
        DoubleVector result = into.doubles(count);
        boolean[] nulls = result.createNulls(count);
        for (int row = 0; row < count; row++) {
            long values = Finishers.valueCount(states, row);
            nulls[row] = values < fewestValues;
            if (nulls[row] || (values == 1 && degree == 2)) {
                result.values()[row] = 0;
            } else if (!sums[0].isFinite(row)) {
                result.values()[row] = Double.NaN;
            } else if (!sums[degree - 1].isFinite(row)) {
                throw outOfRange();
            } else if (degree == 2) {
                result.values()[row] = spread(sums, row, values);
            } else {
                result.values()[row] = shape(sums, row, values);
                nulls[row] = Double.isNaN(result.values()[row]);
            }
        }
        return result;
    }

    static SkeinException outOfRange() {
        return new SkeinException(ErrorCode.OVERFLOW, "Overflow in a statistic: the values are too large to multiply");
    }

    private double spread(Sums[] sums, int row, long n) {
        double variance = variance(sums, row, n, this == VAR_SAMP || this == STDDEV_SAMP ? n - 1 : n);
        return switch (this) {
            case VAR_POP, VAR_SAMP -> variance;
            case SEM -> Math.sqrt(variance) / Math.sqrt((double) n);
            default -> Math.sqrt(variance);
        };
    }

    private static double variance(Sums[] sums, int row, long n, long freedom) {
        if (sums[0].isDouble(row) && sums[1].isDouble(row)) {
            double sum = sums[0].rounded(row);
            double squares = sums[1].rounded(row);
            if (sum == Math.rint(sum)
                    && squares == Math.rint(squares)
                    && (squares + (double) n) * (double) n < 0x1p53) {
                return (squares * (double) n - sum * sum) / (double) (n * freedom);
            }
        }
        Exact sum = sums[0].exact(row);
        return Math.max(
                0, scatter(sums[1].exact(row), sum, sum, n).over(Exact.of(n).times(freedom)));
    }

    /// `n` times the sum of the products of two variables' deviations from their means.
    static Exact scatter(Exact products, Exact left, Exact right, long n) {
        return products.times(n).minus(left.times(right));
    }

    /// NaN if all values are equal. Each central moment is scaled by `n` to its own power.
    private double shape(Sums[] sums, int row, long n) {
        Exact s1 = sums[0].exact(row);
        Exact s2 = sums[1].exact(row).times(n);
        Exact s3 = sums[2].exact(row).times(n).times(n);
        Exact square = s1.times(s1);
        Exact m2 = s2.minus(square);
        double size = (double) n;
        if (this == SKEWNESS) {
            Exact m3 = s3.minus(s2.times(s1).times(3)).plus(square.times(s1).times(2));
            double skew = m3.signum() * Math.sqrt(m3.times(m3).over(m2.times(m2).times(m2)));
            return skew * Math.sqrt(size * (size - 1)) / (size - 2);
        }
        Exact m4 = sums[3].exact(row)
                .times(n)
                .times(n)
                .times(n)
                .minus(s3.times(s1).times(4))
                .plus(s2.times(square).times(6))
                .minus(square.times(square).times(3));
        Exact base = m2.times(m2);
        return this == KURTOSIS_POP
                ? m4.minus(base.times(3)).over(base)
                : m4.times(n + 1)
                        .minus(base.times(3 * (n - 1)))
                        .times(n - 1)
                        .over(base.times(n - 2).times(n - 3));
    }
}
