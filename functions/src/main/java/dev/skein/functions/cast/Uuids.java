package dev.skein.functions.cast;

import dev.skein.core.vector.Words;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;

/// The casts of UUID.
public final class Uuids {
    private static final int DIGITS = 32;
    private static final int BYTES = 16;

    private Uuids() {}

    /// Takes 32 hexadecimal digits, with hyphens anywhere, and perhaps in braces.
    public static void fromText(byte[] text, int start, int length, Result out) {
        int braces = length > 1 && text[start] == '{' && text[start + length - 1] == '}' ? 1 : 0;
        long high = 0;
        long low = 0;
        int digits = 0;
        for (int at = start + braces; at < start + length - braces && digits <= DIGITS; at++) {
            if (text[at] != '-') {
                int digit = text[at] < 0 ? -1 : Character.digit(text[at], 16);
                digits = digit < 0 ? DIGITS + 1 : digits + 1;
                high = high << 4 | low >>> 60;
                low = low << 4 | digit;
            }
        }
        if (digits == DIGITS) {
            out.integer(high ^ Long.MIN_VALUE, low);
        } else {
            out.setNull();
        }
    }

    public static void fromBlob(byte[] bytes, int start, int length, Result out) {
        if (length == BYTES) {
            out.integer(
                    Long.reverseBytes(Words.get(bytes, start)) ^ Long.MIN_VALUE,
                    Long.reverseBytes(Words.get(bytes, start + Long.BYTES)));
        } else {
            out.setNull();
        }
    }

    public static void toBlob(long high, long low, Result out) {
        int start = out.reserve(BYTES);
        Words.set(out.bytes(), start, Long.reverseBytes(high ^ Long.MIN_VALUE));
        Words.set(out.bytes(), start + Long.BYTES, Long.reverseBytes(low));
    }

    static void write(long high, long low, TextBuilder text) {
        for (int digit = 0; digit < DIGITS; digit++) {
            if (digit >= 8 && digit <= 20 && digit % 4 == 0) {
                text.put('-');
            }
            long word = digit < DIGITS / 2 ? high ^ Long.MIN_VALUE : low;
            text.put(Character.forDigit((int) (word >>> (60 - 4 * (digit % 16))) & 15, 16));
        }
    }
}
