package dev.skein.functions.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.functions.define.Calls;
import dev.skein.functions.define.TextBuilder;
import java.util.ArrayList;
import java.util.List;

/// A format of `strftime` and `strptime`, and the writing of values in it.
///
/// @param items with `%c`, `%x`, `%X` and `%T` spelled out
public record TimeFormat(String source, List<Item> items) {
    static final List<String> DAYS =
            List.of("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");
    static final List<String> MONTHS = List.of(
            "January February March April May June July August September October November December".split(" ", -1));
    static final int SHORT_NAME = 3;

    /// The letter of an item that stands for one byte of the format itself.
    static final char PLAIN = 0;

    record Item(char letter, boolean padded, byte plain) {}

    static TimeFormat compile(String source) {
        if (source.isEmpty()) {
            throw Calls.invalid("The format of a date is empty");
        }
        List<Item> items = new ArrayList<>();
        byte[] bytes = source.getBytes(UTF_8);
        int at = 0;
        while (at < bytes.length) {
            byte next = bytes[at++];
            if (next != '%') {
                items.add(new Item(PLAIN, false, next));
                continue;
            }
            boolean padded = at == bytes.length || bytes[at] != '-';
            at += padded ? 0 : 1;
            char letter = at < bytes.length ? (char) bytes[at++] : PLAIN;
            if ((padded ? "aAwudbhBmyYGHIpMSfgnzZjUWVcxXT%" : "dmyHIMSj").indexOf(letter) < 0) {
                throw Calls.invalid("The format '" + source + "' has a % that is not followed by a known letter");
            }
            switch (letter) {
                case 'c' -> items.addAll(compile("%Y-%m-%d %H:%M:%S").items);
                case 'x' -> items.addAll(compile("%Y-%m-%d").items);
                case 'X', 'T' -> items.addAll(compile("%H:%M:%S").items);
                default -> items.add(new Item(letter == '%' ? PLAIN : letter, padded, next));
            }
        }
        return new TimeFormat(source, List.copyOf(items));
    }

    boolean hasAny(String letters) {
        return items.stream().anyMatch(item -> letters.indexOf(item.letter) >= 0);
    }

    void write(long date, long time, String zone, TextBuilder text) {
        int weekday = (int) DatePart.DAYOFWEEK.ofDate(date);
        for (Item item : items) {
            switch (item.letter) {
                case PLAIN -> text.put(item.plain);
                case 'a' -> text.ascii(DAYS.get(weekday).substring(0, SHORT_NAME));
                case 'A' -> text.ascii(DAYS.get(weekday));
                case 'b', 'h' ->
                    text.ascii(MONTHS.get((int) Civil.month(date) - 1).substring(0, SHORT_NAME));
                case 'B' -> text.ascii(MONTHS.get((int) Civil.month(date) - 1));
                case 'p' -> text.ascii(time < Civil.DAY / 2 ? "AM" : "PM");
                case 'z' -> text.ascii("+00");
                case 'Z' -> text.ascii(zone);
                default -> {
                    long number = number(item.letter, date, time, weekday);
                    text.ascii(number < 0 ? "-" : "")
                            .digits(number, item.padded && number >= 0 ? width(item.letter) : 1);
                }
            }
        }
    }

    /// The digits of a number, which are also the most that are read.
    static int width(char letter) {
        return switch (letter) {
            case 'w', 'u' -> 1;
            case 'j', 'g' -> 3;
            case 'Y', 'G' -> 4;
            case 'f' -> 6;
            case 'n' -> 9;
            default -> 2;
        };
    }

    private static long number(char letter, long date, long time, int weekday) {
        return switch (letter) {
            case 'w' -> weekday;
            case 'u' -> Civil.isoWeekday(date);
            case 'd' -> Civil.day(date);
            case 'm' -> Civil.month(date);
            case 'y' -> Math.abs(Civil.year(date)) % 100;
            case 'Y' -> Civil.year(date);
            case 'G' -> DatePart.ISOYEAR.ofDate(date);
            case 'H' -> time / Civil.HOUR;
            case 'I' -> (time / Civil.HOUR + 11) % 12 + 1;
            case 'M' -> time / Civil.MINUTE % 60;
            case 'S' -> time / Civil.SECOND % 60;
            case 'f' -> time % Civil.SECOND;
            case 'g' -> time % Civil.SECOND / 1000;
            case 'n' -> time % Civil.SECOND * 1000;
            case 'j' -> DatePart.DAYOFYEAR.ofDate(date);
            case 'U' -> (DatePart.DAYOFYEAR.ofDate(date) + 6 - weekday) / 7;
            case 'W' -> (DatePart.DAYOFYEAR.ofDate(date) + 7 - Civil.isoWeekday(date)) / 7;
            default -> DatePart.WEEK.ofDate(date);
        };
    }
}
