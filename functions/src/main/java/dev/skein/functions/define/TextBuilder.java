package dev.skein.functions.define;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.util.Arrays;

/// A reusable buffer of UTF-8.
public final class TextBuilder {
    private static final int MAX_BYTES = 1 << 30;

    private byte[] bytes = new byte[64];
    private int length;

    public TextBuilder clear() {
        length = 0;
        return this;
    }

    /// Drops all but the first `kept` bytes.
    public TextBuilder truncate(int kept) {
        length = kept;
        return this;
    }

    public TextBuilder append(byte[] source, int start, int count) {
        makeRoom(count);
        System.arraycopy(source, start, bytes, length, count);
        length += count;
        return this;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /// Appends one byte.
    public TextBuilder put(int value) {
        makeRoom(1);
        bytes[length++] = (byte) value;
        return this;
    }

    public TextBuilder ascii(String text) {
        for (int i = 0; i < text.length(); i++) {
            put(text.charAt(i));
        }
        return this;
    }

    public TextBuilder codePoint(int code) {
        if (code < 0x80) {
            return put(code);
        }
        int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        put((0xFF80 >> following) | (code >> (6 * following)));
        for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
            put(0x80 | ((code >> shift) & 0x3F));
        }
        return this;
    }

    public TextBuilder number(long value) {
        return (value < 0 ? put('-') : this).digits(value, 1);
    }

    /// Appends the magnitude of `value`, padded with zeros to `width` digits.
    public TextBuilder digits(long value, int width) {
        int count = 1;
        for (long rest = value / 10; rest != 0; rest /= 10) {
            count++;
        }
        count = Math.max(count, width);
        makeRoom(count);
        long rest = value;
        for (int at = length + count - 1; at >= length; at--) {
            bytes[at] = (byte) ('0' + Math.abs(rest % 10));
            rest /= 10;
        }
        length += count;
        return this;
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }

    private void makeRoom(int more) {
        while (more > bytes.length - length) {
            if (bytes.length >= MAX_BYTES) {
                throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "A text value is longer than 1 GB");
            }
            bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        }
    }
}
