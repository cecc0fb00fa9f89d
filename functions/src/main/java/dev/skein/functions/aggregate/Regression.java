package dev.skein.functions.aggregate;

import dev.skein.core.type.Type;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.aggregate.State.Kind;
import java.util.List;
import java.util.OptionalDouble;

/// Statistics of two DOUBLEs, from exact sums as in [Moments]. The arguments are `y`, `x` and the tuple of both, each
/// NULL where either number is.
enum Regression {
    COVAR_POP,
    COVAR_SAMP,
    CORR,
    REGR_SLOPE,
    REGR_INTERCEPT,
    REGR_R2,
    REGR_SXY,
    REGR_SXX,
    REGR_SYY;

    /// The sums of y, x, their squares and their products.
    private record Totals(Sums y, Sums x, Sums yy, Sums xx, Sums xy) {}

    Aggregate aggregate(Type pair) {
        State sum = new State(Kind.FLOAT_SUM, Type.DOUBLE);
        State squares = new State(Kind.SQUARES, Type.DOUBLE);
        return new Aggregate(
                Type.DOUBLE,
                List.of(
                        State.ROWS,
                        new State(Kind.NULLS, Type.DOUBLE),
                        sum,
                        sum,
                        squares,
                        squares,
                        new State(Kind.PRODUCTS, pair)),
                List.of(0, 0, 0, 1, 0, 1, 2),
                this::finish);
    }

    private Vector finish(Vector[] states, int count, VectorBuffer into) {
        Totals totals = new Totals(
                Sums.of(states[2], count),
                Sums.of(states[3], count),
                Sums.of(states[4], count),
                Sums.of(states[5], count),
                Sums.of(states[6], count));
        DoubleVector result = into.doubles(count);
        boolean[] nulls = result.createNulls(count);
        for (int row = 0; row < count; row++) {
            long pairs = Finishers.valueCount(states, row);
            OptionalDouble value =
                    pairs < (this == COVAR_SAMP ? 2 : 1) ? OptionalDouble.empty() : of(totals, row, pairs);
            nulls[row] = value.isEmpty();
            result.values()[row] = value.orElse(0);
        }
        return result;
    }

    private OptionalDouble of(Totals totals, int row, long n) {
        boolean readsY = this != REGR_SXX;
        boolean readsX = this != REGR_SYY;
        if ((readsY && !totals.y.isFinite(row)) || (readsX && !totals.x.isFinite(row))) {
            return OptionalDouble.of(Double.NaN);
        }
        if ((readsY && !totals.yy.isFinite(row)) || (readsX && !totals.xx.isFinite(row))) {
            throw Moments.outOfRange();
        }
        Exact y = totals.y.exact(row);
        Exact x = totals.x.exact(row);
        Exact yy = Moments.scatter(totals.yy.exact(row), y, y, n);
        Exact xx = Moments.scatter(totals.xx.exact(row), x, x, n);
        Exact xy = Moments.scatter(totals.xy.exact(row), x, y, n);
        if (xx.signum() == 0 && (this == REGR_INTERCEPT || this == REGR_R2)) {
            return OptionalDouble.empty();
        }
        Exact size = Exact.of(n);
        return OptionalDouble.of(
                switch (this) {
                    case COVAR_POP -> xy.over(size.times(n));
                    case COVAR_SAMP -> xy.over(size.times(n - 1));
                    case CORR -> xy.signum() * Math.sqrt(xy.times(xy).over(xx.times(yy)));
                    case REGR_SLOPE -> xy.over(xx);
                    case REGR_INTERCEPT -> y.times(xx).minus(xy.times(x)).over(xx.times(n));
                    case REGR_R2 -> yy.signum() == 0 ? 1 : xy.times(xy).over(xx.times(yy));
                    case REGR_SXY -> xy.over(size);
                    case REGR_SXX -> xx.over(size);
                    case REGR_SYY -> yy.over(size);
                });
    }
}
