package dev.skein.functions.aggregate;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Vector;
import dev.skein.functions.aggregate.State.Kind;
import dev.skein.functions.time.Intervals;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// The means of times, timestamps and intervals.
final class TimeAverages {
    private static final BigInteger MONTH_DAYS = BigInteger.valueOf(30);
    private static final BigInteger DAY_MICROS = BigInteger.valueOf(86_400_000_000L);

    private TimeAverages() {}

    static Aggregate of(Type type) {
        boolean interval = type.equals(Type.INTERVAL);
        List<State> states = new ArrayList<>(List.of(State.ROWS, new State(Kind.NULLS, type)));
        (interval ? List.of(Kind.MONTHS, Kind.DAYS, Kind.MICROS) : List.of(Kind.SUM))
                .forEach(kind -> states.add(new State(kind, type)));
        return new Aggregate(
                type,
                states,
                (sums, count, into) -> into.of(
                        type.layout(),
                        IntStream.range(0, count)
                                .mapToObj(row -> sums[2].isNull(row)
                                        ? Value.NULL
                                        : interval ? interval(sums, row) : instant(sums, row))
                                .toList()));
    }

    private static Value instant(Vector[] states, int row) {
        long values = Finishers.valueCount(states, row);
        BigInteger[] mean = sum(states[2], row).divideAndRemainder(BigInteger.valueOf(values));
        return new Value.Int(mean[0].longValue() + (mean[1].longValue() > values / 2 ? 1 : 0));
    }

    /// What is left of the months goes to the days, and what is left of those to the microseconds.
    private static Value interval(Vector[] states, int row) {
        BigInteger values = BigInteger.valueOf(Finishers.valueCount(states, row));
        BigInteger[] months = sum(states[2], row).divideAndRemainder(values);
        BigInteger[] days =
                sum(states[3], row).add(months[1].multiply(MONTH_DAYS)).divideAndRemainder(values);
        BigInteger micros =
                sum(states[4], row).add(days[1].multiply(DAY_MICROS)).divide(values);
        if (days[0].bitLength() >= Integer.SIZE || micros.bitLength() >= Long.SIZE) {
            throw new SkeinException(ErrorCode.OVERFLOW, "Overflow in AVG: the mean is not a valid INTERVAL");
        }
        return Value.wide(Intervals.calendar(months[0].longValue(), days[0].longValue()), micros.longValue());
    }

    private static BigInteger sum(Vector state, int row) {
        return Quantiles.integer(state.value(row));
    }
}
