package dev.skein.functions.text;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;

/// The text functions. Positions count characters, from 1.
public final class Texts {
    static final long MAX_POSITION = 0xFFFF_FFFFL;

    private Texts() {}

    public static long length(byte[] text, int start, int length) {
        return Utf8.countCharacters(text, start, length);
    }

    public static long byteLength(byte[] text, int start, int length) {
        return length;
    }

    public static boolean contains(byte[] text, int start, int length, byte[] part, int partStart, int partLength) {
        return Utf8.find(text, start, start + length, part, partStart, partLength) >= 0;
    }

    public static boolean startsWith(byte[] text, int start, int length, byte[] part, int partStart, int partLength) {
        return length >= partLength && Utf8.same(text, start, part, partStart, partLength);
    }

    public static boolean endsWith(byte[] text, int start, int length, byte[] part, int partStart, int partLength) {
        return length >= partLength && Utf8.same(text, start + length - partLength, part, partStart, partLength);
    }

    public static long position(byte[] text, int start, int length, byte[] part, int partStart, int partLength) {
        int found = Utf8.find(text, start, start + length, part, partStart, partLength);
        return found < 0 ? 0 : Utf8.countCharacters(text, start, found - start) + 1;
    }

    /// A negative position counts from the end, and a negative count takes the characters before the position.
    public static void substring(byte[] text, int start, int length, long position, long count, Result out) {
        requirePositions(position, count);
        long anchor = position >= 0 ? position - 1 : Utf8.countCharacters(text, start, length) + position;
        characters(text, start, length, Math.min(anchor, anchor + count), Math.max(anchor, anchor + count), out);
    }

    public static void substringFrom(byte[] text, int start, int length, long position, Result out) {
        substring(text, start, length, position, MAX_POSITION, out);
    }

    public static void left(byte[] text, int start, int length, long count, Result out) {
        characters(text, start, length, 0, count >= 0 ? count : Utf8.countCharacters(text, start, length) + count, out);
    }

    public static void right(byte[] text, int start, int length, long count, Result out) {
        long skipped = count >= 0 ? Utf8.countCharacters(text, start, length) - count : -Math.max(count, -MAX_POSITION);
        characters(text, start, length, skipped, length, out);
    }

    public static void upper(byte[] text, int start, int length, Result out) {
        changeCase(text, start, length, true, out);
    }

    public static void lower(byte[] text, int start, int length, Result out) {
        changeCase(text, start, length, false, out);
    }

    public static void trimSpaces(byte[] text, int start, int length, Sides sides, Result out) {
        trim(text, start, length, text, 0, -1, sides, out);
    }

    /// A set of negative length stands for Unicode's space separators.
    public static void trim(
            byte[] text, int start, int length, byte[] set, int setStart, int setLength, Sides sides, Result out) {
        int from = start;
        int to = start + length;
        while (sides != Sides.RIGHT && from < to) {
            int next = Utf8.next(text, from, to);
            if (!isMember(text, from, next, set, setStart, setLength)) {
                break;
            }
            from = next;
        }
        while (sides != Sides.LEFT && from < to) {
            int previous = Utf8.previous(text, from, to);
            if (!isMember(text, previous, to, set, setStart, setLength)) {
                break;
            }
            to = previous;
        }
        out.slice(from, to - from);
    }

    public enum Sides {
        LEFT,
        RIGHT,
        BOTH
    }

    public static void join(
            byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength, Result out) {
        int target = out.reserve((long) leftLength + rightLength);
        System.arraycopy(left, leftStart, out.bytes(), target, leftLength);
        System.arraycopy(right, rightStart, out.bytes(), target + leftLength, rightLength);
    }

    public static void joinSkippingNulls(
            byte[] left,
            int leftStart,
            int leftLength,
            boolean leftNull,
            byte[] right,
            int rightStart,
            int rightLength,
            boolean rightNull,
            Result out) {
        join(left, leftStart, leftNull ? 0 : leftLength, right, rightStart, rightNull ? 0 : rightLength, out);
    }

    public static void replace(
            byte[] text,
            int start,
            int length,
            byte[] old,
            int oldStart,
            int oldLength,
            byte[] fresh,
            int freshStart,
            int freshLength,
            Result out) {
        int end = start + length;
        long matches = 0;
        int found = oldLength == 0 ? -1 : Utf8.find(text, start, end, old, oldStart, oldLength);
        for (; found >= 0; found = Utf8.find(text, found + oldLength, end, old, oldStart, oldLength)) {
            matches++;
        }
        int target = out.reserve(length + matches * (freshLength - oldLength));
        byte[] result = out.bytes();
        int from = start;
        for (; matches > 0; matches--) {
            int kept = Utf8.find(text, from, end, old, oldStart, oldLength) - from;
            System.arraycopy(text, from, result, target, kept);
            System.arraycopy(fresh, freshStart, result, target + kept, freshLength);
            target += kept + freshLength;
            from += kept + oldLength;
        }
        System.arraycopy(text, from, result, target, end - from);
    }

    static void requirePositions(long position, long count) {
        if (!isPosition(position) || !isPosition(count)) {
            throw new SkeinException(
                    ErrorCode.OVERFLOW, "The position and length of a substring must be within ±" + MAX_POSITION);
        }
    }

    static boolean isPosition(long value) {
        return value >= -MAX_POSITION - 1 && value <= MAX_POSITION;
    }

    /// Slices the characters with indexes from `first` up to `last`, as far as there are any.
    private static void characters(byte[] text, int start, int length, long first, long last, Result out) {
        int end = start + length;
        int from = Utf8.skip(text, start, end, first);
        int to = Utf8.skip(text, from, end, Math.max(last, 0) - Math.max(first, 0));
        out.slice(from, to - from);
    }

    private static boolean isMember(byte[] text, int at, int next, byte[] set, int setStart, int setLength) {
        if (setLength < 0) {
            return Character.getType(Utf8.codePoint(text, at, next)) == Character.SPACE_SEPARATOR;
        }
        return Utf8.find(set, setStart, setStart + setLength, text, at, next - at) >= 0;
    }

    private static void changeCase(byte[] text, int start, int length, boolean upper, Result out) {
        if (Utf8.isAscii(text, start, length)) {
            int target = out.reserve(length);
            byte[] result = out.bytes();
            int first = upper ? 'a' : 'A';
            for (int i = 0; i < length; i++) {
                int letter = text[start + i] - first;
                result[target + i] = (byte) (text[start + i] ^ (~(letter | (25 - letter)) >> 31 & 0x20));
            }
            return;
        }
        TextBuilder result = out.builder();
        int end = start + length;
        int at = start;
        while (at < end) {
            int next = Utf8.next(text, at, end);
            int code = Utf8.codePoint(text, at, next);
            result.codePoint(upper ? upperCase(code) : Character.toLowerCase(code));
            at = next;
        }
        out.text(result);
    }

    private static int upperCase(int code) {
        return code == 'ß' ? 'ẞ' : Character.toUpperCase(code);
    }
}
