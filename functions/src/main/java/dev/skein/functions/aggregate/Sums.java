package dev.skein.functions.aggregate;

import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.Words;

/// Reads a column of [FloatSum] states.
record Sums(BytesVector states) {
    /// Below this a remainder may be lost to underflow.
    private static final double TINY = 0x1p-900;

    private static final double DOUBT = 0x1p-40;

    static Sums of(Vector states, int count) {
        return new Sums(new VectorBuffer().asBytes(states, count));
    }

    double rounded(int row) {
        return FloatSum.round(states.data(), states.starts()[row], states.lengths()[row]);
    }

    /// Whether the sum is one double, without error.
    boolean isDouble(int row) {
        return isPair(row) && part(row, 1) == 0;
    }

    /// Whether no infinity or NaN was added. The sum may still be too large for a double.
    boolean isFinite(int row) {
        return isPair(row)
                || FloatSum.total(states.data(), states.starts()[row]).isFinite();
    }

    Exact exact(int row) {
        return isPair(row)
                ? Exact.of(part(row, 0)).plus(Exact.of(part(row, 1)))
                : FloatSum.total(states.data(), states.starts()[row]).exact();
    }

    /// The double nearest to the exact mean.
    double mean(int row, long count) {
        double divisor = (double) count;
        if (isDouble(row) || !isFinite(row)) {
            return rounded(row) / divisor;
        }
        if (isPair(row)) {
            double sum = part(row, 0) + part(row, 1);
            double quotient = sum / divisor;
            double rest = Math.fma(-quotient, divisor, sum) + FloatSum.roundingError(part(row, 0), part(row, 1), sum);
            double above = quotient + rest / divisor * (1 + DOUBT);
            if (Math.abs(quotient) > TINY && above == quotient + rest / divisor * (1 - DOUBT)) {
                return above;
            }
        }
        return exact(row).over(Exact.of(count));
    }

    private boolean isPair(int row) {
        return states.lengths()[row] <= FloatSum.PAIR_BYTES;
    }

    private double part(int row, int index) {
        return Double.longBitsToDouble(Words.get(states.data(), states.starts()[row] + 8 * index));
    }
}
