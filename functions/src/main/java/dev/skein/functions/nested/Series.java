package dev.skein.functions.nested;

import dev.skein.functions.time.Civil;
import dev.skein.functions.time.TimeArithmetic;

/// `range` and `generate_series` as lists.
final class Series {
    private Series() {}

    static void integers(Row row, boolean inclusive) {
        long start = row.arguments() == 1 ? 0 : row.number(0);
        long stop = row.number(row.arguments() == 1 ? 0 : 1);
        long step = row.arguments() == 3 ? row.number(2) : 1;
        if (!continues(start, stop, Long.signum(step), inclusive)) {
            return;
        }
        long span = step > 0 ? stop - start : start - stop;
        long steps = Long.divideUnsigned(inclusive ? span : span - 1, Math.abs(step));
        long last = NestedBuilder.requireCount(steps < 0 ? Long.MAX_VALUE : steps);
        for (long index = 0; index <= last; index++) {
            row.result.addLong(start + index * step);
        }
    }

    static void timestamps(Row row, boolean inclusive) {
        long stop = row.number(1);
        if (!Civil.FINITE_TIMESTAMPS.contains(row.number(0)) || !Civil.FINITE_TIMESTAMPS.contains(stop)) {
            throw Formulas.invalid("A series cannot have infinite bounds");
        }
        long calendar = row.high(2);
        long micros = row.number(2);
        boolean forwards = calendar >> 32 > 0 || (int) calendar > 0 || micros > 0;
        boolean backwards = calendar < 0 || (int) calendar < 0 || micros < 0;
        if (forwards && backwards) {
            throw Formulas.invalid("The step of a series cannot mix negative and positive parts");
        }
        int direction = Boolean.compare(forwards, backwards);
        long time = row.number(0);
        while (continues(time, stop, direction, inclusive)) {
            row.result.addLong(time);
            time = TimeArithmetic.addInterval(time, calendar, micros);
        }
    }

    private static boolean continues(long value, long stop, int direction, boolean inclusive) {
        return direction != 0 && (value == stop ? inclusive : Long.compare(stop, value) == direction);
    }
}
