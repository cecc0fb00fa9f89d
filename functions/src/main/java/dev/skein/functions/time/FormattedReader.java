package dev.skein.functions.time;

import dev.skein.functions.text.Utf8;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads one text in a [TimeFormat]. What the format leaves out is that of 1900-01-01 00:00:00.
final class FormattedReader {
    static final long INVALID = Long.MIN_VALUE;

    private final byte[] data;
    private final int end;
    private int at;

    private long year = 1900;
    private long month = 1;
    private long day = 1;
    private long hour;
    private long withinHour;
    private long offset;
    private long dayOfYear = -1;
    private long week = -1;
    private long weekday = -1;
    private int half = -1;
    private char weekLetter;
    private boolean hasDay;
    private boolean hasYear;
    private boolean hasIsoYear;
    private @Nullable ZoneId zone;

    FormattedReader(byte[] data, int start, int length) {
        this.data = data;
        at = start;
        end = start + length;
    }

    /// The timestamp, or [#INVALID].
    long read(TimeFormat format) {
        skipSpaces();
        int start = at;
        int special = word(List.of("-infinity", "epoch", "infinity"), Integer.MAX_VALUE);
        skipSpaces();
        if (special >= 0 && at == end) {
            return (special - 1) * Civil.INFINITE_TIMESTAMP;
        }
        at = start;
        boolean afterSpace = false;
        for (TimeFormat.Item item : format.items()) {
            boolean space = item.letter() == TimeFormat.PLAIN && Character.isWhitespace(item.plain());
            if (!(space ? afterSpace || skipSpaces() : read(item))) {
                return INVALID;
            }
            afterSpace = space;
        }
        skipSpaces();
        return at == end ? timestamp() : INVALID;
    }

    private boolean read(TimeFormat.Item item) {
        char letter = item.letter();
        int nameLength = Character.isLowerCase(letter) ? TimeFormat.SHORT_NAME : Integer.MAX_VALUE;
        return switch (letter) {
            case TimeFormat.PLAIN -> accept(item.plain());
            case 'a', 'A' -> word(TimeFormat.DAYS, nameLength) >= 0;
            case 'b', 'h', 'B' -> store('m', word(TimeFormat.MONTHS, nameLength) + 1L);
            case 'p' -> {
                half = word(List.of("AM", "PM"), nameLength);
                yield half >= 0;
            }
            case 'z' -> readOffset();
            case 'Z' -> readZone();
            default -> {
                int start = at;
                long number = number(1, TimeFormat.width(letter));
                for (int digits = at - start; "fg".indexOf(letter) >= 0 && digits < TimeFormat.width('f'); digits++) {
                    number *= 10;
                }
                yield number >= 0 && store(letter, number);
            }
        };
    }

    private boolean store(char letter, long number) {
        switch (letter) {
            case 'Y', 'G' -> year = number;
            case 'y' -> year = number + (number >= 69 ? 1900 : 2000);
            case 'm' -> month = number;
            case 'd' -> day = number;
            case 'j' -> dayOfYear = number;
            case 'H', 'I' -> hour = number;
            case 'M' -> withinHour = number * Civil.MINUTE + withinHour % Civil.MINUTE;
            case 'S' -> withinHour += (number - withinHour / Civil.SECOND % 60) * Civil.SECOND;
            case 'w', 'u' -> weekday = number % 7;
            case 'U', 'W', 'V' -> {
                if (week >= 0) {
                    return false;
                }
                week = number;
                weekLetter = letter;
            }
            default -> withinHour += number - withinHour % Civil.SECOND;
        }
        hasDay |= letter == 'm' || letter == 'd';
        hasYear |= letter == 'Y' || letter == 'y';
        hasIsoYear |= letter == 'G';
        return switch (letter) {
            case 'm', 'I' -> number >= 1 && number <= 12;
            case 'd' -> number >= 1 && number <= 31;
            case 'j' -> number >= 1 && number <= 366;
            case 'H' -> number < 24;
            case 'M', 'S' -> number < 60;
            case 'w' -> number < 7;
            case 'u' -> number >= 1 && number <= 7;
            case 'U', 'W' -> number <= 53;
            case 'V' -> number >= 1 && number <= 53;
            default -> true;
        };
    }

    private long timestamp() {
        boolean mixesYears = weekLetter == 'V' ? hasYear : hasIsoYear && (week >= 0 || hasYear || hasDay);
        boolean ambiguous = (mixesYears && (!hasDay || hasIsoYear)) || (dayOfYear > 0 && week >= 0);
        if ((half >= 0 && hour > 12) || day > Civil.daysInMonth(year, month) || ambiguous) {
            return INVALID;
        }
        long hours = half < 0 ? hour : hour % 12 + 12L * half;
        long clock = date() * Civil.DAY + hours * Civil.HOUR + withinHour;
        return zone == null ? clock - offset : Zones.instant(zone, clock);
    }

    private long date() {
        long newYear = Civil.days(year, 1, 1);
        if (hasDay || (dayOfYear < 0 && week < 0 && !hasIsoYear)) {
            return Civil.days(year, month, day);
        }
        if (dayOfYear > 0) {
            return newYear + dayOfYear - 1;
        }
        boolean iso = hasIsoYear || weekLetter == 'V';
        int firstDay = weekLetter == 'U' ? 0 : 1;
        long inFirstWeek = newYear + (iso ? 3 : 6);
        long firstWeek = inFirstWeek - Math.floorMod(Civil.isoWeekday(inFirstWeek) - firstDay, 7L);
        return firstWeek + 7 * (week < 0 ? 0 : week - 1) + (weekday < 0 ? 0 : Math.floorMod(weekday - firstDay, 7L));
    }

    private boolean readOffset() {
        boolean west = accept('-');
        long hours = west || accept('+') ? number(2, 2) : -1;
        offset = hours * Civil.HOUR;
        for (long unit = Civil.MINUTE; unit >= Civil.SECOND; unit /= 60) {
            int start = at;
            accept(':');
            long count = number(2, 2);
            at = count < 0 ? start : at;
            offset += Math.max(count, 0) * unit;
        }
        offset = west ? -offset : offset;
        return hours >= 0;
    }

    private boolean readZone() {
        skipSpaces();
        int start = at;
        while (at < end && (Character.isLetterOrDigit(data[at]) || "_/+-:".indexOf(data[at]) >= 0)) {
            at++;
        }
        zone = Zones.named(Utf8.string(data, start, at - start));
        return zone != null;
    }

    /// The index of the word whose first letters come next, in any case, or -1.
    private int word(List<String> words, int mostLetters) {
        for (int index = 0; index < words.size(); index++) {
            String word = words.get(index);
            int length = Math.min(word.length(), mostLetters);
            int same = 0;
            while (same < length
                    && at + same < end
                    && Character.toLowerCase(data[at + same]) == (word.charAt(same) | ' ')) {
                same++;
            }
            if (same == length) {
                at += length;
                return index;
            }
        }
        return -1;
    }

    private long number(int fewestDigits, int mostDigits) {
        int start = at;
        long value = 0;
        while (at - start < mostDigits && at < end && Character.isDigit(data[at])) {
            value = 10 * value + data[at++] - '0';
        }
        return at - start < fewestDigits ? -1 : value;
    }

    private boolean accept(int expected) {
        boolean found = at < end && data[at] == expected;
        at += found ? 1 : 0;
        return found;
    }

    private boolean skipSpaces() {
        int start = at;
        while (at < end && Character.isWhitespace(data[at])) {
            at++;
        }
        return at > start;
    }
}
