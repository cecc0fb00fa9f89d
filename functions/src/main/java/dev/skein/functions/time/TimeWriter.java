package dev.skein.functions.time;

import static dev.skein.functions.time.Civil.DAY;
import static dev.skein.functions.time.Civil.HOUR;
import static dev.skein.functions.time.Civil.MINUTE;
import static dev.skein.functions.time.Civil.SECOND;

import dev.skein.functions.define.TextBuilder;

/// Spells temporal values as DuckDB does.
public final class TimeWriter {
    private TimeWriter() {}

    public static void date(long date, TextBuilder text) {
        if (!Civil.FINITE_DATES.contains(date)) {
            infinity(date, text);
            return;
        }
        long year = Civil.year(date);
        text.digits(year > 0 ? year : 1 - year, 4).put('-');
        text.digits(Civil.month(date), 2).put('-').digits(Civil.day(date), 2);
        if (year <= 0) {
            text.ascii(" (BC)");
        }
    }

    /// Writes the magnitude, with as many hours as it has.
    public static void time(long micros, TextBuilder text) {
        text.digits(micros / HOUR, 2).put(':');
        text.digits(micros / MINUTE % 60, 2).put(':').digits(micros / SECOND % 60, 2);
        long fraction = micros % SECOND;
        if (fraction != 0) {
            int width = 6;
            for (; fraction % 10 == 0; fraction /= 10) {
                width--;
            }
            text.put('.').digits(fraction, width);
        }
    }

    public static void timestamp(long timestamp, boolean zoned, TextBuilder text) {
        if (!Civil.FINITE_TIMESTAMPS.contains(timestamp)) {
            infinity(timestamp, text);
            return;
        }
        date(Math.floorDiv(timestamp, DAY), text);
        time(Math.floorMod(timestamp, DAY), text.put(' '));
        if (zoned) {
            text.ascii("+00");
        }
    }

    /// `text` must be empty.
    public static void interval(long calendar, long micros, TextBuilder text) {
        int start = text.length();
        unit(Intervals.months(calendar) / 12, " year", start, text);
        unit(Intervals.months(calendar) % 12, " month", start, text);
        unit(Intervals.days(calendar), " day", start, text);
        if (micros != 0 || calendar == 0) {
            time(micros, separate(start, text).ascii(micros < 0 ? "-" : ""));
        }
    }

    private static void unit(long count, String name, int start, TextBuilder text) {
        if (count != 0) {
            separate(start, text).number(count).ascii(name).ascii(Math.abs(count) == 1 ? "" : "s");
        }
    }

    private static TextBuilder separate(int start, TextBuilder text) {
        return text.length() == start ? text : text.put(' ');
    }

    private static void infinity(long sign, TextBuilder text) {
        text.ascii(sign < 0 ? "-infinity" : "infinity");
    }
}
