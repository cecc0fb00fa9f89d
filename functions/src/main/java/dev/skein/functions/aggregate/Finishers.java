package dev.skein.functions.aggregate;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import dev.skein.functions.aggregate.Aggregate.Finisher;
import dev.skein.functions.number.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/// The last steps of the aggregates. Those that count take the rows and the NULLs as their first two states.
final class Finishers {
    static final Finisher IDENTITY = (states, _, _) -> states[0];

    private static final long EXACT_DOUBLE_LIMIT = 1L << 53;
    private static final MathContext QUOTIENT = new MathContext(60);

    private Finishers() {}

    static Vector count(Vector[] states, int count, VectorBuffer into) {
        LongVector result = into.longs(count);
        for (int i = 0; i < count; i++) {
            result.values()[i] = valueCount(states, i);
        }
        result.setBounds(0, ((LongVector) states[0]).max());
        return result;
    }

    static Vector decimalSum(Vector[] states, int count, VectorBuffer unused) {
        if (states[0] instanceof WideVector sums) {
            for (int i = 0; i < count; i++) {
                if (!sums.isNull(i) && !Int128.fitsPrecision(sums.high()[i], sums.low()[i], Type.MAX_PRECISION)) {
                    throw new SkeinException(ErrorCode.OVERFLOW, "Overflow in SUM: the total has more than 38 digits");
                }
            }
        }
        return states[0];
    }

    static Vector floatSum(Vector[] states, int count, VectorBuffer into) {
        return rounded(states[0], count, into);
    }

    static Vector floatAverage(Vector[] states, int count, VectorBuffer into) {
        Sums sums = Sums.of(states[2], count);
        DoubleVector result = into.doubles(count);
        result.borrowNulls(states[2].nulls());
        for (int i = 0; i < count; i++) {
            result.values()[i] = result.isNull(i) ? 0 : sums.mean(i, valueCount(states, i));
        }
        return result;
    }

    /// The double nearest to the exact quotient.
    static Finisher exactAverage(int scale) {
        double unit = Math.pow(10, scale);
        return (states, count, into) -> {
            WideVector sums = into.asWide(states[2], count);
            DoubleVector result = into.doubles(count);
            result.borrowNulls(sums.nulls());
            for (int i = 0; i < count; i++) {
                if (!sums.isNull(i)) {
                    result.values()[i] = divide(sums.high()[i], sums.low()[i], valueCount(states, i), unit, scale);
                }
            }
            return result;
        };
    }

    private static double divide(long high, long low, long rows, double unit, int scale) {
        double divisor = (double) rows * unit;
        if (high == low >> 63 && low < EXACT_DOUBLE_LIMIT && low > -EXACT_DOUBLE_LIMIT && divisor < 0x1p53) {
            return (double) low / divisor;
        }
        BigInteger sum = BigInteger.valueOf(high).add(BigInteger.valueOf(low >>> 63));
        BigDecimal total = new BigDecimal(sum.shiftLeft(64).add(BigInteger.valueOf(low)), scale);
        return total.divide(BigDecimal.valueOf(rows), QUOTIENT).doubleValue();
    }

    private static DoubleVector rounded(Vector state, int count, VectorBuffer into) {
        BytesVector sums = into.asBytes(state, count);
        DoubleVector result = into.doubles(count);
        result.borrowNulls(sums.nulls());
        for (int i = 0; i < count; i++) {
            result.values()[i] = FloatSum.round(sums.data(), sums.starts()[i], sums.lengths()[i]);
        }
        return result;
    }

    static long valueCount(Vector[] states, int row) {
        return ((LongVector) states[0]).values()[row] - ((LongVector) states[1]).values()[row];
    }
}
