package dev.skein.functions.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.functions.define.Result;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads intervals such as `1 year 2.5 days 03:04:05 ago`.
public final class IntervalReader {
    private static final Pattern ITEM = Pattern.compile("\\s*+(?:(?<sign>-?)(?<hours>\\d{1,10}):(?<minutes>[0-5]?\\d)"
            + "(?::(?<seconds>[0-5]?\\d(?:\\.\\d{0,6})?)\\d*+)?"
            + "|(?<count>-?\\d{1,19}+(?:\\.\\d{0,30}+)?+)\\s*+(?<unit>[a-zA-Z]*+))");

    private long months;
    private long days;
    private long micros;

    private IntervalReader() {}

    /// Gives NULL for text that is no interval.
    public static void toInterval(byte[] data, int start, int length, Result out) {
        var reader = new IntervalReader();
        boolean valid;
        try {
            valid = reader.read(new String(data, start, length, UTF_8).strip());
        } catch (ArithmeticException overflow) {
            valid = false;
        }
        if (valid && reader.months == (int) reader.months && reader.days == (int) reader.days) {
            out.integer(Intervals.calendar(reader.months, reader.days), reader.micros);
        } else {
            out.setNull();
        }
    }

    private boolean read(String text) {
        int start = text.startsWith("@") ? 1 : 0;
        boolean ago = text.regionMatches(true, text.length() - 4, " ago", 0, 4);
        int end = ago ? text.length() - 4 : text.length();
        Matcher item = ITEM.matcher(text);
        int at = start;
        do {
            if (!item.region(at, end).lookingAt() || !add(item, at == start && item.end() == end)) {
                return false;
            }
            at = item.end();
        } while (at < end);
        if (ago) {
            months = Math.negateExact(months);
            days = Math.negateExact(days);
            micros = Math.negateExact(micros);
        }
        return true;
    }

    private boolean add(Matcher item, boolean alone) {
        if (item.group("hours") != null) {
            String sign = item.group("sign");
            add(new BigDecimal(sign + item.group("hours")), DatePart.HOUR);
            add(new BigDecimal(sign + item.group("minutes")), DatePart.MINUTE);
            if (item.group("seconds") != null) {
                add(new BigDecimal(sign + item.group("seconds")), DatePart.SECOND);
            }
            return true;
        }
        String name = item.group("unit");
        DatePart unit = name.isEmpty() && alone ? DatePart.SECOND : DatePart.named(name);
        if (unit == null || !unit.isUnit()) {
            return false;
        }
        add(new BigDecimal(item.group("count")), unit);
        return true;
    }

    /// A fraction goes to the next smaller field, except that years give only whole months.
    private void add(BigDecimal count, DatePart unit) {
        BigDecimal inMonths = times(count, unit.months);
        months = Math.addExact(months, whole(inMonths));
        BigDecimal inDays = times(count, unit.days);
        if (unit.months < DatePart.YEAR.months) {
            inDays = inDays.add(times(inMonths.remainder(BigDecimal.ONE), Intervals.DAYS_IN_MONTH));
        }
        days = Math.addExact(days, whole(inDays));
        BigDecimal inMicros = times(count, unit.micros);
        if (unit.months <= 1) {
            inMicros = inMicros.add(times(inDays.remainder(BigDecimal.ONE), Civil.DAY));
        }
        micros = Math.addExact(micros, whole(unit.micros == 1 ? inMicros : inMicros.setScale(0, RoundingMode.HALF_UP)));
    }

    private static BigDecimal times(BigDecimal count, long factor) {
        return count.multiply(BigDecimal.valueOf(factor));
    }

    private static long whole(BigDecimal value) {
        return value.setScale(0, RoundingMode.DOWN).longValueExact();
    }
}
