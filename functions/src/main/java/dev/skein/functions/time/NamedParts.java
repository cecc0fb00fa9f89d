package dev.skein.functions.time;

import static dev.skein.core.type.Type.DATE;
import static dev.skein.core.type.Type.TIME;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.functions.define.Prepared;
import dev.skein.functions.define.Result;
import dev.skein.functions.nested.NestedBuilder;
import java.util.List;

/// The functions whose first argument names a [DatePart], and may differ from row to row.
public final class NamedParts {
    private static final int MONTHS_IN_YEAR = 12;

    private NamedParts() {}

    /// What a call knows before its first row: the type of its values, and how to read names.
    public static final class Setup {
        private final Type type;
        private final Prepared<DatePart> parts;

        Setup(Type type, boolean extracting) {
            this.type = type;
            parts = new Prepared<>(name -> {
                DatePart part = DatePart.require(name);
                return extracting || type.equals(TIME) ? part.requireOf(type) : part.requireStep();
            });
        }

        private boolean isFinite(long value) {
            return (type.equals(DATE) ? Civil.FINITE_DATES : Civil.FINITE_TIMESTAMPS).contains(value);
        }

        private long date(long value) {
            return type.equals(DATE) ? value : Math.floorDiv(value, Civil.DAY);
        }

        private long time(long value) {
            return type.equals(DATE) ? 0 : Math.floorMod(value, Civil.DAY);
        }

        /// Every part is exact in a double, but for those that are doubles anyway.
        private double of(DatePart part, long value) {
            return switch (part) {
                case EPOCH -> type.equals(DATE) ? value * 86_400.0 : (double) value / Civil.SECOND;
                case JULIAN -> (double) (date(value) + DateParts.JULIAN_EPOCH) + (double) time(value) / Civil.DAY;
                default ->
                    (double)
                            (part.micros == 0
                                    ? part.ofDate(date(value))
                                    : part.ofTime(type.equals(TIME) ? value : time(value)));
            };
        }
    }

    /// The fields of a STRUCT of parts.
    public record Fields(Setup setup, List<DatePart> parts) {}

    public static double part(byte[] name, int at, int size, long value, Setup setup, Result out) {
        DatePart part = setup.parts.get(name, at, size);
        return setup.isFinite(value) ? setup.of(part, value) : (double) out.setNull();
    }

    public static double partOfInterval(byte[] name, int at, int size, long calendar, long micros, Setup setup) {
        return ofInterval(setup.parts.get(name, at, size), calendar, micros);
    }

    public static void parts(long value, Fields fields, Result out) {
        NestedBuilder struct = out.nested().beginStruct();
        for (DatePart part : fields.parts) {
            if (fields.setup.isFinite(value)) {
                add(struct, part, fields.setup.of(part, value));
            } else {
                struct.addNull();
            }
        }
        struct.finish(out);
    }

    public static void partsOfInterval(long calendar, long micros, Fields fields, Result out) {
        NestedBuilder struct = out.nested().beginStruct();
        for (DatePart part : fields.parts) {
            add(struct, part, ofInterval(part, calendar, micros));
        }
        struct.finish(out);
    }

    public static long truncate(byte[] name, int at, int size, long timestamp, Setup setup) {
        return DateParts.truncate(timestamp, setup.parts.get(name, at, size));
    }

    public static void truncateInterval(
            byte[] name, int at, int size, long calendar, long micros, Setup setup, Result out) {
        DatePart unit = setup.parts.get(name, at, size).step();
        long months = Intervals.months(calendar);
        long days = Intervals.days(calendar);
        if (unit.months > 0) {
            out.integer(Intervals.calendar(months - months % unit.months, 0), 0);
        } else if (unit.days > 0) {
            out.integer(Intervals.calendar(months, days - days % unit.days), 0);
        } else {
            out.integer(calendar, micros - micros % unit.micros);
        }
    }

    /// The boundaries between two values. As in DuckDB, weeks are whole weeks between the dates.
    public static long boundaries(byte[] name, int at, int size, long from, long to, Setup setup, Result out) {
        DatePart part = setup.parts.get(name, at, size);
        if (!setup.isFinite(from) || !setup.isFinite(to)) {
            return out.setNull();
        }
        DatePart unit = part.step();
        long first = setup.date(from);
        long last = setup.date(to);
        if (part == DatePart.ISOYEAR) {
            return part.ofDate(last) - part.ofDate(first);
        }
        if (unit.months >= MONTHS_IN_YEAR) {
            int years = unit.months / MONTHS_IN_YEAR;
            return Civil.year(last) / years - Civil.year(first) / years;
        }
        if (unit.months > 0) {
            return monthNumber(last) / unit.months - monthNumber(first) / unit.months;
        }
        return unit.days > 0
                ? (last - first) / unit.days
                : count(
                        last - first,
                        Civil.DAY / unit.micros,
                        setup.time(to) / unit.micros - setup.time(from) / unit.micros);
    }

    /// The whole units between two values.
    public static long wholeUnits(byte[] name, int at, int size, long from, long to, Setup setup, Result out) {
        DatePart unit = setup.parts.get(name, at, size).step();
        if (!setup.isFinite(from) || !setup.isFinite(to)) {
            return out.setNull();
        }
        long first = Math.min(from, to);
        long last = Math.max(from, to);
        long sign = from > to ? -1 : 1;
        long time = setup.time(last) - setup.time(first);
        long start = setup.date(first);
        long end = setup.date(last);
        if (unit.months == 0) {
            return sign * (count(end - start, Civil.DAY, time) / (unit.days * Civil.DAY + unit.micros));
        }
        long days = Civil.day(end) - Math.min(Civil.day(start), Civil.daysInMonth(Civil.year(end), Civil.month(end)));
        long months = monthNumber(end) - monthNumber(start) - (days * Civil.DAY + time < 0 ? 1 : 0);
        return sign * (months / unit.months);
    }

    /// Months since the start of the year 0.
    static long monthNumber(long date) {
        return MONTHS_IN_YEAR * Civil.year(date) + Civil.month(date) - 1;
    }

    /// `many * each + more`, or an error.
    static long count(long many, long each, long more) {
        try {
            return Math.addExact(Math.multiplyExact(many, each), more);
        } catch (ArithmeticException _) {
            throw new SkeinException(ErrorCode.OVERFLOW, "Overflow: a span of time does not fit in 64 bits");
        }
    }

    private static double ofInterval(DatePart part, long calendar, long micros) {
        return part == DatePart.EPOCH
                ? Intervals.epoch(calendar, micros)
                : (double) DateParts.ofInterval(calendar, micros, part);
    }

    private static void add(NestedBuilder struct, DatePart part, double value) {
        if (part.type().isFloating()) {
            struct.addDouble(value);
        } else {
            struct.addLong((long) value);
        }
    }
}
