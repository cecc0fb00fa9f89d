package dev.skein.functions.logic;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Range;
import dev.skein.functions.time.Intervals;
import java.util.Arrays;
import java.util.List;

/// IN, for lists of constants that are not NULL.
public final class Membership {
    private static final long MAX_TABLE_SPAN = 1 << 20;
    private static final long BITS_FOR_EACH_VALUE = 1 << 12;

    private Membership() {}

    public static Implementation in(Expr argument, List<Value> values) {
        Type type = argument.type();
        return switch (type.layout()) {
            case LONG ->
                inLongs(argument, values.stream().mapToLong(Membership::low).toArray());
            case DOUBLE ->
                test(
                        "inDoubles",
                        argument,
                        new LongSet(values.stream().mapToLong(Membership::low).toArray()));
            case WIDE -> inWides(argument, values);
            case BYTES -> test("inTexts", argument, new TextSet(values));
        };
    }

    public static long inTable(long value, Table table) {
        // Without a branch, a value outside the table reads its bit 0, which is never set.
        long index = value - table.origin;
        index &= ~((index | (table.lastIndex - index)) >> 63);
        return (table.bits[(int) (index >>> 6)] >>> index) & 1;
    }

    public static boolean inSet(long value, LongSet set) {
        return set.contains(value >> 63, value);
    }

    public static boolean inDoubles(double value, LongSet set) {
        return inSet(Order.key(value), set);
    }

    public static boolean inWideSet(long high, long low, LongSet set) {
        return set.contains(high, low);
    }

    public static boolean inIntervals(long calendar, long micros, LongSet set) {
        return set.contains(Intervals.lengthHigh(calendar, micros), Intervals.lengthLow(calendar, micros));
    }

    public static boolean inTexts(byte[] text, int start, int length, TextSet set) {
        return set.contains(text, start, length);
    }

    /// A bit for each value in a short range.
    public static final class Table {
        private final long origin;
        private final long lastIndex;
        private final long[] bits;

        private Table(long[] values, long min, long max) {
            origin = min - 1;
            lastIndex = max - origin;
            bits = new long[(int) (lastIndex >>> 6) + 1];
            for (long value : values) {
                long index = value - origin;
                bits[(int) (index >>> 6)] |= 1L << index;
            }
        }
    }

    private static Implementation inLongs(Expr argument, long[] values) {
        long min = Arrays.stream(values).min().orElse(0);
        long max = Arrays.stream(values).max().orElse(0);
        long allowed = Math.min(MAX_TABLE_SPAN, BITS_FOR_EACH_VALUE * values.length);
        return Long.compareUnsigned(max - min, allowed) < 0
                ? test("inTable", argument, new Table(values, min, max))
                : test("inSet", argument, new LongSet(values));
    }

    private static Implementation inWides(Expr argument, List<Value> values) {
        long[] highs = values.stream().mapToLong(Membership::high).toArray();
        long[] lows = values.stream().mapToLong(Membership::low).toArray();
        if (argument.type().isNumeric()) {
            return test("inWideSet", argument, new LongSet(highs, lows)).withShortcut("inSet", _ -> Range.TRUTH);
        }
        for (int i = 0; i < highs.length; i++) {
            long calendar = highs[i];
            highs[i] = Intervals.lengthHigh(calendar, lows[i]);
            lows[i] = Intervals.lengthLow(calendar, lows[i]);
        }
        return test("inIntervals", argument, new LongSet(highs, lows));
    }

    private static Implementation test(String method, Expr argument, Object set) {
        return Implementation.of(Membership.class, method, argument).withConstant(set);
    }

    private static long high(Value value) {
        return value instanceof Value.Wide wide ? wide.high() : low(value) >> 63;
    }

    private static long low(Value value) {
        return switch (value) {
            case Value.Int(long number) -> number;
            case Value.Real(double number) -> Order.key(number);
            case Value.Wide wide -> wide.low();
            default -> throw new IllegalArgumentException("Not a number: " + value);
        };
    }
}
