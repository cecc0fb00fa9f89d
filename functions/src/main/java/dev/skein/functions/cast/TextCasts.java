package dev.skein.functions.cast;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.skein.core.type.Type;
import dev.skein.functions.define.Domain;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.number.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads numbers, booleans and blobs from text. Plain short numbers are read in place; the rest go through the JDK.
public final class TextCasts {
    private static final long NOT_PLAIN = Long.MIN_VALUE;
    private static final int MAX_NUMBER_LENGTH = 2_000;
    private static final int DIGITS_EXACT_IN_DOUBLE = 15;
    private static final Pattern SEPARATOR = Pattern.compile("(?<=\\d)_(?=\\d)");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?+\\d*+|\\.\\d++)(e[+-]?\\d{1,6})?");
    private static final Pattern SPECIAL = Pattern.compile("([+-]?)(inf|infinity|nan)");
    private static final Pattern RADIX = Pattern.compile("0x([0-9a-f]++)|0b([01]++)");

    private TextCasts() {}

    public static long toBoolean(byte[] text, int start, int length, Result out) {
        if (length > "false".length()) {
            return out.setNull();
        }
        return switch (new String(text, start, length, ISO_8859_1).toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> 1;
            case "false", "f", "no", "n", "0" -> 0;
            default -> out.setNull();
        };
    }

    public static void toExact(byte[] text, int start, int length, Domain domain, Result out) {
        int scale = domain.type().scale();
        long digits = plainDigits(text, start, length, Type.MAX_LONG_PRECISION);
        int missing = scale - places(text, start, length);
        if (digits != NOT_PLAIN && missing >= 0 && missing <= Type.MAX_LONG_PRECISION) {
            long factor = Int128.powerOfTenLow(missing);
            NumberCasts.write(Math.multiplyHigh(digits, factor), digits * factor, domain, out);
            return;
        }
        String number = normalize(text, start, length);
        Matcher radix = RADIX.matcher(number);
        if (NUMBER.matcher(number).matches()) {
            NumberCasts.write(round(new BigDecimal(number).scaleByPowerOfTen(scale)), domain, out);
        } else if (domain.type().isInteger() && radix.matches()) {
            NumberCasts.write(new BigInteger(number.substring(2), radix.group(1) == null ? 2 : 16), domain, out);
        } else {
            out.setNull();
        }
    }

    public static double toDouble(byte[] text, int start, int length, Result out) {
        long digits = plainDigits(text, start, length, DIGITS_EXACT_IN_DOUBLE);
        if (digits == NOT_PLAIN) {
            return toReal(normalize(text, start, length), false, out);
        }
        double value = (double) digits / NumberCasts.powerOfTen(places(text, start, length));
        return text[start] == '-' ? -Math.abs(value) : value;
    }

    public static double toFloat(byte[] text, int start, int length, Result out) {
        return toReal(normalize(text, start, length), true, out);
    }

    /// Takes ASCII, with any other byte written as `\xFF`.
    public static void toBlob(byte[] text, int start, int length, Result out) {
        TextBuilder blob = out.builder();
        int end = start + length;
        for (int at = start; at < end; at++) {
            if (text[at] >= 0 && text[at] != '\\') {
                blob.put(text[at]);
            } else if (text[at] == '\\'
                    && end - at >= 4
                    && text[at + 1] == 'x'
                    && HexFormat.isHexDigit(text[at + 2])
                    && HexFormat.isHexDigit(text[at + 3])) {
                blob.put(HexFormat.fromHexDigit(text[at + 2]) << 4 | HexFormat.fromHexDigit(text[at + 3]));
                at += 3;
            } else {
                out.setNull();
                return;
            }
        }
        out.text(blob);
    }

    private static double toReal(String number, boolean single, Result out) {
        if (NUMBER.matcher(number).matches()) {
            return single ? Float.parseFloat(number) : Double.parseDouble(number);
        }
        Matcher special = SPECIAL.matcher(number);
        if (!special.matches()) {
            return (double) out.setNull();
        }
        double magnitude = special.group(2).equals("nan") ? Double.NaN : Double.POSITIVE_INFINITY;
        return Math.copySign(magnitude, special.group(1).equals("-") ? -1 : 1);
    }

    /// The digits of a number such as `-12.50`, as one integer.
    private static long plainDigits(byte[] text, int start, int length, int mostDigits) {
        boolean negative = length > 0 && text[start] == '-';
        long value = 0;
        int digits = 0;
        int points = 0;
        for (int at = negative ? start + 1 : start; at < start + length; at++) {
            int digit = text[at] - '0';
            if (digit >= 0 && digit <= 9 && ++digits <= mostDigits) {
                value = 10 * value + digit;
            } else if (text[at] != '.' || ++points > 1) {
                return NOT_PLAIN;
            }
        }
        if (digits == 0) {
            return NOT_PLAIN;
        }
        return negative ? -value : value;
    }

    private static int places(byte[] text, int start, int length) {
        for (int places = 0; places < length; places++) {
            if (text[start + length - 1 - places] == '.') {
                return places;
            }
        }
        return 0;
    }

    private static String normalize(byte[] text, int start, int length) {
        String number = new String(text, start, length, ISO_8859_1).strip().toLowerCase(Locale.ROOT);
        return number.length() > MAX_NUMBER_LENGTH
                ? ""
                : SEPARATOR.matcher(number).replaceAll("");
    }

    /// Never expands a huge exponent: what is out of every range becomes some number that is too.
    private static BigInteger round(BigDecimal value) {
        int wholeDigits = value.precision() - value.scale();
        if (wholeDigits < 0 || value.signum() == 0) {
            return BigInteger.ZERO;
        }
        return wholeDigits > Type.MAX_PRECISION + 1
                ? BigInteger.ONE.shiftLeft(128)
                : value.setScale(0, RoundingMode.HALF_UP).unscaledValue();
    }
}
