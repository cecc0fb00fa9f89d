package dev.skein.functions.aggregate;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.type.ValueOrder;
import dev.skein.functions.nested.Nested;
import dev.skein.functions.nested.NestedBuilder;
import dev.skein.functions.number.Int128;
import dev.skein.functions.time.Intervals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/// The quantiles, from all of a group's values. A fraction with a minus sign counts from the greatest value.
enum Quantiles {
    QUANTILE_DISC,
    QUANTILE_CONT,
    /// These two are exact, and place a fraction as DuckDB's sketches do while they hold every value.
    APPROX_QUANTILE,
    RESERVOIR_QUANTILE;

    private static final long DAY_MICROS = 86_400_000_000L;

    /// The second argument is a DOUBLE or a list of them.
    Aggregate aggregate(List<Type> arguments) {
        Type type = Bag.valueType(arguments.getFirst());
        Type fractions = arguments.getLast();
        Type result = fractions.isNested() ? Type.list(type) : type;
        return Bag.aggregate(State.Kind.BAG, arguments, result, Value.NULL, (bag, constant) -> {
            IntFunction<Value> sorted = bag.sorted();
            if (!(constant instanceof Value.Bytes list)) {
                return pick(type, sorted, bag.size(), real(constant));
            }
            return NestedBuilder.of(
                    result,
                    Nested.values(fractions, list).stream()
                            .map(fraction -> pick(type, sorted, bag.size(), real(fraction)))
                            .toList());
        });
    }

    /// The median distance from the median.
    static Aggregate deviation(Type type) {
        Type result = type.isNumeric() ? type : Type.INTERVAL;
        return Bag.aggregate(State.Kind.BAG, List.of(type), result, Value.NULL, (bag, _) -> {
            Value median = QUANTILE_CONT.pick(type, bag.sorted(), bag.size(), 0.5);
            IntFunction<Value> distances = sorted(bag.size(), index -> distance(type, bag.value(index), median));
            Value middle = QUANTILE_CONT.pick(type.isNumeric() ? type : Type.TIME, distances, bag.size(), 0.5);
            long micros = type.isNumeric() ? 0 : integer(middle).longValue();
            return type.isNumeric()
                    ? middle
                    : Value.wide(Intervals.calendar(0, micros / DAY_MICROS), micros % DAY_MICROS);
        });
    }

    static IntFunction<Value> sorted(int size, IntFunction<Value> values) {
        Value[] sorted = new Value[size];
        Arrays.setAll(sorted, values);
        Arrays.sort(sorted, ValueOrder::compare);
        return rank -> sorted[rank];
    }

    private Value pick(Type type, IntFunction<Value> ascending, int size, double signedFraction) {
        IntFunction<Value> sorted =
                Math.copySign(1, signedFraction) < 0 ? rank -> ascending.apply(size - 1 - rank) : ascending;
        double fraction = Math.abs(signedFraction);
        if (this == QUANTILE_DISC) {
            BigDecimal rows = BigDecimal.valueOf(fraction).multiply(BigDecimal.valueOf(size));
            return sorted.apply(
                    Math.max(1, rows.setScale(0, RoundingMode.CEILING).intValue()) - 1);
        }
        double place = this == APPROX_QUANTILE ? Math.clamp(fraction * size - 0.5, 0, size - 1) : fraction * (size - 1);
        int below = (int) place;
        Value low = sorted.apply(below);
        return this == RESERVOIR_QUANTILE || place == below
                ? low
                : between(type, low, sorted.apply(below + 1), place - below);
    }

    private Value between(Type type, Value low, Value high, double share) {
        if (low.equals(high)) {
            return low;
        }
        if (type.isFloating()) {
            return real(type, real(low) * (1 - share) + real(high) * share);
        }
        BigDecimal from = new BigDecimal(integer(low));
        BigDecimal span = new BigDecimal(integer(high)).subtract(from);
        double step = span.doubleValue() * share;
        BigDecimal point =
                from.add(Math.abs(step) < 0x1p52 ? new BigDecimal(step) : span.multiply(new BigDecimal(share)));
        boolean rounds = this == APPROX_QUANTILE || !(type.isDecimal() || type.equals(Type.TIME));
        return Value.wide(point.setScale(0, rounds ? RoundingMode.HALF_UP : RoundingMode.DOWN)
                .toBigInteger());
    }

    private static Value distance(Type type, Value value, Value median) {
        if (type.isFloating()) {
            return real(type, Math.abs(real(value) - real(median)));
        }
        BigInteger distance = integer(value).subtract(integer(median)).abs();
        if (type.isDecimal()
                ? distance.compareTo(BigInteger.TEN.pow(type.precision())) >= 0
                : distance.bitLength() >= Long.SIZE) {
            throw Moments.outOfRange();
        }
        return Value.wide(distance);
    }

    private static Value real(Type type, double value) {
        return new Value.Real(type.equals(Type.FLOAT) ? (float) value : value);
    }

    private static double real(Value value) {
        return ((Value.Real) value).value();
    }

    static BigInteger integer(Value value) {
        return value instanceof Value.Wide(long high, long low)
                ? Int128.toBigInteger(high, low)
                : BigInteger.valueOf(((Value.Int) value).value());
    }
}
