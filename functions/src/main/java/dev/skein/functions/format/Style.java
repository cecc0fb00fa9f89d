package dev.skein.functions.format;

import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.HUGEINT;
import static dev.skein.core.type.Type.VARCHAR;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.cast.ValueText;
import dev.skein.functions.define.Calls;
import dev.skein.functions.number.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/// How one field of a [Template] is to look.
final class Style {
    private static final char NONE = 0;
    private static final int DEFAULT_PRECISION = 6;

    private final boolean percent;

    String fill = " ";
    String plus = "";
    char align = NONE;
    char thousands = NONE;
    char letter = NONE;
    boolean alternate;
    boolean zeros;
    int width;
    int precision = -1;
    int bits = Long.SIZE;

    /// `percent` is for `printf`, where text is aligned right and only `%d` shows a sign.
    Style(boolean percent) {
        this.percent = percent;
    }

    String apply(Type type, Value value) {
        boolean textual = letter == NONE || letter == 's';
        if (type.equals(VARCHAR) || (type.equals(BOOLEAN) && textual)) {
            require(textual && (percent || (plus.isEmpty() && !alternate && !zeros && align != '=')), type);
            String text = ValueText.format(type, value);
            boolean cut = precision >= 0 && precision < text.codePointCount(0, text.length());
            zeros = false;
            return pad("", cut ? text.substring(0, text.offsetByCodePoints(0, precision)) : text, percent ? '>' : '<');
        }
        return switch (value) {
            case Value.Real(double real) -> real(real);
            case Value.Wide(long high, long low) -> integer(Int128.toBigInteger(high, low), type);
            case Value.Int(long number) -> integer(BigInteger.valueOf(number), type);
            default -> throw new IllegalArgumentException(type.toString());
        };
    }

    private String integer(BigInteger given, Type type) {
        require(letter == NONE || (percent ? "diuxXobBc" : "dxXobBn").indexOf(letter) >= 0, type);
        require(percent || precision < 0, type);
        if (letter == 'c') {
            require(given.signum() >= 0 && given.bitLength() < Byte.SIZE, type);
            return pad("", Character.toString(given.intValue()), '>');
        }
        BigInteger number = percent ? narrowed(given, type) : given;
        int radix = switch (letter) {
            case 'x', 'X' -> 16;
            case 'o' -> 8;
            case 'b', 'B' -> 2;
            default -> 10;
        };
        String digits = number.abs().toString(radix);
        digits = "0".repeat(Math.max(precision - digits.length(), 0)) + digits;
        String prefix = number.signum() < 0 ? "-" : plus;
        if (alternate && radix != 10 && (number.signum() != 0 || (!percent && radix != 8))) {
            prefix += radix != 8 ? "0" + letter : digits.startsWith("0") ? "" : "0";
        }
        return pad(prefix, radix == 10 ? grouped(digits) : cased(digits), '>');
    }

    private BigInteger narrowed(BigInteger number, Type type) {
        boolean signed = letter == 'd' || letter == 'i';
        if (signed && bits == Long.SIZE) {
            return number;
        }
        int size = bits == Long.SIZE && type.equals(HUGEINT) ? 2 * Long.SIZE : bits;
        BigInteger modulus = BigInteger.ONE.shiftLeft(size);
        BigInteger rest = number.mod(modulus);
        return signed && rest.testBit(size - 1) ? rest.subtract(modulus) : rest;
    }

    @SuppressWarnings("OrphanedFormatString") // The message names a specifier.
    private String real(double value) {
        if (letter == 'a' || letter == 'A') {
            throw new SkeinException(ErrorCode.UNSUPPORTED, "Hexadecimal floating point is not supported. Use %e");
        }
        require(letter == NONE || "fFeEgG".indexOf(letter) >= 0, DOUBLE);
        String sign = Double.compare(value, 0) < 0 ? "-" : plus;
        if (!Double.isFinite(value)) {
            return pad(sign, cased(Double.isNaN(value) ? "nan" : "inf"), '>');
        }
        var exact = new BigDecimal(Math.abs(value));
        int places = precision < 0 ? DEFAULT_PRECISION : precision;
        String digits = switch (letter) {
            case 'f', 'F' -> fixed(exact, places);
            case 'e', 'E' -> scientific(exact, places);
            default ->
                letter == NONE && precision < 0
                        ? ValueText.format(DOUBLE, new Value.Real(Math.abs(value)))
                        : general(exact, Math.max(places, 1));
        };
        return pad(sign, grouped(cased(thousands == '.' ? digits.replace('.', ',') : digits)), '>');
    }

    private String fixed(BigDecimal value, int places) {
        return value.setScale(places, RoundingMode.HALF_EVEN).toPlainString() + (alternate && places == 0 ? "." : "");
    }

    private String scientific(BigDecimal value, int places) {
        int exponent = exponent(value, places + 1);
        return fixed(value.scaleByPowerOfTen(-exponent), places) + suffix(exponent);
    }

    private String general(BigDecimal value, int digits) {
        int exponent = exponent(value, digits);
        boolean plain = exponent >= -4 && exponent < digits;
        String text =
                plain ? fixed(value, digits - 1 - exponent) : fixed(value.scaleByPowerOfTen(-exponent), digits - 1);
        if (!alternate && letter != NONE && text.contains(".")) {
            int end = text.length();
            while (text.charAt(end - 1) == '0') {
                end--;
            }
            text = text.substring(0, text.charAt(end - 1) == '.' ? end - 1 : end);
        }
        return plain ? text : text + suffix(exponent);
    }

    /// The power of ten of the first digit, after rounding to so many.
    private static int exponent(BigDecimal value, int digits) {
        BigDecimal rounded = value.round(new MathContext(digits, RoundingMode.HALF_EVEN));
        return rounded.precision() - rounded.scale() - 1;
    }

    private static String suffix(int exponent) {
        return (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }

    private String cased(String text) {
        return Character.isUpperCase(letter) ? text.toUpperCase(Locale.ROOT) : text;
    }

    private String grouped(String number) {
        if (thousands == NONE) {
            return number;
        }
        int whole = 0;
        while (whole < number.length() && Character.isDigit(number.charAt(whole))) {
            whole++;
        }
        var result = new StringBuilder();
        for (int i = 0; i < number.length(); i++) {
            if (i > 0 && i < whole && (whole - i) % 3 == 0) {
                result.append(thousands);
            }
            result.append(number.charAt(i));
        }
        return result.toString();
    }

    private String pad(String sign, String body, char usual) {
        int missing = Math.max(width - sign.length() - body.codePointCount(0, body.length()), 0);
        if (zeros && !(percent && align == '<')) {
            return sign + "0".repeat(missing) + body;
        }
        return switch (align == NONE ? usual : align) {
            case '<' -> sign + body + fill.repeat(missing);
            case '^' -> fill.repeat(missing / 2) + sign + body + fill.repeat(missing - missing / 2);
            case '=' -> sign + fill.repeat(missing) + body;
            default -> fill.repeat(missing) + sign + body;
        };
    }

    private void require(boolean fits, Type type) {
        if (!fits) {
            String field = letter == NONE ? "A field" : "The field '" + letter + "'";
            throw Calls.invalid(field + " of the template does not suit a value of the type " + type);
        }
    }
}
