package dev.skein.functions.time;

import static dev.skein.functions.time.Civil.DAY;
import static dev.skein.functions.time.Civil.HOUR;
import static dev.skein.functions.time.Civil.MINUTE;
import static dev.skein.functions.time.Civil.SECOND;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.functions.define.Result;
import java.time.ZoneId;

/// Reads dates, times and timestamps from text. The static methods give NULL for text that is none.
public final class TimeReader {
    private static final long INVALID = Long.MIN_VALUE;

    private final byte[] data;
    private final int textEnd;
    private int end;
    private int at;
    private long date;
    private long time;
    private long offset;

    private TimeReader(byte[] data, int start, int length) {
        this.data = data;
        at = start;
        textEnd = start + length;
        end = textEnd;
        skipSpaces();
        while (end > at && isSpace(data[end - 1])) {
            end--;
        }
    }

    public static long toDate(byte[] data, int start, int length, Result out) {
        var reader = new TimeReader(data, start, length);
        return reader.readMoment() ? reader.date : out.setNull();
    }

    /// A TIMESTAMP ignores an offset from UTC.
    public static long toTimestamp(byte[] data, int start, int length, Result out) {
        var reader = new TimeReader(data, start, length);
        return reader.readMoment() ? reader.timestamp(0, out) : out.setNull();
    }

    public static long toInstant(byte[] data, int start, int length, Result out) {
        var reader = new TimeReader(data, start, length);
        return reader.readMoment() ? reader.timestamp(reader.offset, out) : out.setNull();
    }

    public static long toTime(byte[] data, int start, int length, Result out) {
        var clock = new TimeReader(data, start, length);
        if (clock.readTime() && clock.readZone()) {
            return clock.time;
        }
        var moment = new TimeReader(data, start, length);
        return moment.readMoment() && Civil.FINITE_DATES.contains(moment.date) ? moment.time % DAY : out.setNull();
    }

    private long timestamp(long zoneOffset, Result out) {
        if (!Civil.FINITE_DATES.contains(date)) {
            return Long.signum(date) * Civil.INFINITE_TIMESTAMP;
        }
        long midnight = date * DAY;
        long shift = time - zoneOffset;
        long micros = midnight + shift;
        boolean fits = Civil.TIMESTAMP_DAYS.contains(date) && ((midnight ^ micros) & (shift ^ micros)) >= 0;
        return fits && Civil.FINITE_TIMESTAMPS.contains(micros) ? micros : out.setNull();
    }

    private boolean readMoment() {
        boolean negative = accept('-');
        if (acceptWord("infinity") || acceptWord("inf")) {
            date = negative ? -Civil.INFINITE_DATE : Civil.INFINITE_DATE;
            return at == end;
        }
        if (acceptWord("epoch")) {
            return at == end;
        }
        if (!readDate(negative)) {
            return false;
        }
        if (at == end) {
            return true;
        }
        return (accept('T') || skipSpaces()) && readTime() && readZone();
    }

    private boolean readDate(boolean negative) {
        long year = number(1, 7);
        if (year == INVALID || at == end || "-/\\ ".indexOf(data[at]) < 0) {
            return false;
        }
        char separator = (char) data[at++];
        long month = number(1, 2);
        long day = accept(separator) ? number(1, 2) : INVALID;
        if (acceptWord(" (bc)")) {
            if (negative || year == 0) {
                return false;
            }
            year = 1 - year;
        } else if (negative) {
            year = -year;
        }
        if (year < -5_900_000 || month < 1 || month > 12 || day < 1 || day > Civil.daysInMonth(year, month)) {
            return false;
        }
        date = Civil.days(year, month, day);
        return Civil.FINITE_DATES.contains(date);
    }

    private boolean readTime() {
        long hour = number(1, 2);
        long minute = accept(':') ? clockField() : INVALID;
        boolean hasSeconds = accept(':');
        long second = hasSeconds ? clockField() : 0;
        if (hour < 0 || minute < 0 || minute > 59 || second < 0 || second > 59) {
            return false;
        }
        time = hour * HOUR + minute * MINUTE + second * SECOND;
        if (hasSeconds && accept('.')) {
            for (long unit = SECOND / 10; isDigit(); unit /= 10) {
                time += unit * (data[at++] - '0');
            }
        }
        return time <= DAY;
    }

    /// The text may end at a colon, as in `11:`, but no space may follow it.
    private long clockField() {
        return at == textEnd ? 0 : number(1, 2);
    }

    /// Reads all that follows a time.
    private boolean readZone() {
        boolean spaced = skipSpaces();
        if (at == end || (!spaced && accept('Z'))) {
            return at == end;
        }
        boolean west = accept('-');
        if (!west && !accept('+')) {
            return spaced && readZoneName();
        }
        for (long unit = HOUR; unit >= SECOND && (unit == HOUR || at < end); unit /= 60) {
            if (unit < HOUR) {
                accept(':');
            }
            long count = number(2, 2);
            if (count == INVALID) {
                return false;
            }
            offset += west ? -count * unit : count * unit;
        }
        return at == end;
    }

    private boolean readZoneName() {
        String name = new String(data, at, end - at, UTF_8);
        if (name.equalsIgnoreCase("UTC")) {
            return true;
        }
        ZoneId zone = Zones.named(name);
        if (zone != null && Math.abs(date) < Civil.TIMESTAMP_DAYS.max() - 2) {
            offset = date * DAY + time - Zones.instant(zone, date * DAY + time);
        }
        return zone != null;
    }

    private long number(int fewestDigits, int mostDigits) {
        int start = at;
        long value = 0;
        while (at - start < mostDigits && isDigit()) {
            value = 10 * value + data[at++] - '0';
        }
        return at - start < fewestDigits ? INVALID : value;
    }

    private boolean isDigit() {
        return at < end && data[at] >= '0' && data[at] <= '9';
    }

    private boolean accept(char expected) {
        boolean found = at < end && data[at] == expected;
        at += found ? 1 : 0;
        return found;
    }

    private boolean acceptWord(String lowerCase) {
        if (end - at < lowerCase.length()) {
            return false;
        }
        for (int i = 0; i < lowerCase.length(); i++) {
            if (Character.toLowerCase(data[at + i] & 0xFF) != lowerCase.charAt(i)) {
                return false;
            }
        }
        at += lowerCase.length();
        return true;
    }

    private boolean skipSpaces() {
        int start = at;
        while (at < end && isSpace(data[at])) {
            at++;
        }
        return at > start;
    }

    private static boolean isSpace(byte character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }
}
