package dev.skein.functions.json;

import static dev.skein.core.type.Type.DOUBLE;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Value;
import dev.skein.functions.cast.ValueText;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.text.Utf8;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;

/// One JSON text. A value is known by the position where it starts; no tree is built. Like DuckDB, it takes trailing
/// commas, `NaN` and `Infinity`.
final class Document {
    static final int NONE = -1;

    private static final int MAX_DEPTH = 1000;
    private static final List<String> WORDS = List.of("true", "false", "null");
    private static final List<String> NOT_FINITE = List.of("infinity", "inf", "nan");
    private static final String ESCAPES = "\"\\bfnrt/";
    private static final String ESCAPED = "\"\\\b\f\n\r\t/";

    final byte[] data;
    final int root;
    private final int end;

    Document(byte[] data, int start, int length) {
        this.data = data;
        end = start + length;
        root = skipSpaces(start);
    }

    /// The other methods need a valid text.
    static Document require(byte[] data, int start, int length) {
        var document = new Document(data, start, length);
        if (!document.isValid()) {
            throw Calls.invalid("Malformed JSON: " + Utf8.string(data, start, Math.min(length, 100)));
        }
        return document;
    }

    boolean isValid() {
        int after = skip(root, 0);
        return after != NONE && skipSpaces(after) == end;
    }

    boolean isContainer(int value) {
        return data[value] == '[' || data[value] == '{';
    }

    boolean isNull(int value) {
        return data[value] == 'n' && data[value + 1] == 'u';
    }

    /// The first element of an array or key of an object, or [#NONE].
    int first(int container) {
        return memberAt(container + 1);
    }

    /// The element or key after a value, or [#NONE].
    int next(int value) {
        int at = skipSpaces(skip(value, 0));
        return data[at] == ',' ? memberAt(at + 1) : NONE;
    }

    /// The value of an element or key of a container.
    int valueOf(int container, int member) {
        return data[container] == '[' ? member : skipSpaces(skipSpaces(skipString(member)) + 1);
    }

    int length(int array) {
        int count = 0;
        for (int at = data[array] == '[' ? first(array) : NONE; at != NONE; at = next(at)) {
            count++;
        }
        return count;
    }

    /// As `json_type` names it.
    String type(int value) {
        return switch (data[value]) {
            case '{' -> "OBJECT";
            case '[' -> "ARRAY";
            case '"' -> "VARCHAR";
            case 't', 'f' -> "BOOLEAN";
            default -> isNull(value) ? "NULL" : numberType(token(value));
        };
    }

    TextBuilder unquote(int string, TextBuilder text) {
        int at = string + 1;
        while (data[at] != '"') {
            if (data[at] != '\\') {
                text.put(data[at++]);
            } else if (data[at + 1] != 'u') {
                text.put(ESCAPED.charAt(ESCAPES.indexOf(data[at + 1])));
                at += 2;
            } else {
                char unit = (char) unit(at);
                boolean pair = Character.isHighSurrogate(unit);
                text.codePoint(pair ? Character.toCodePoint(unit, (char) unit(at + 6)) : unit);
                at += pair ? 12 : 6;
            }
        }
        return text;
    }

    static void quote(byte[] bytes, int length, TextBuilder text) {
        text.put('"');
        for (int at = 0; at < length; at++) {
            int escape = bytes[at] == '/' ? NONE : ESCAPED.indexOf(bytes[at]);
            if (escape >= 0) {
                text.put('\\').put(ESCAPES.charAt(escape));
            } else if (bytes[at] >= 0 && bytes[at] < ' ') {
                text.ascii("\\u00").ascii(HexFormat.of().withUpperCase().toHexDigits(bytes[at]));
            } else {
                text.put(bytes[at]);
            }
        }
        text.put('"');
    }

    /// The shortest digits that give the number back.
    static String spell(double number) {
        if (number == 0 || !Double.isFinite(number)) {
            return Double.toString(number);
        }
        BigDecimal digits = new BigDecimal(ValueText.format(DOUBLE, new Value.Real(number))).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        return exponent >= -6 && exponent < 21
                ? digits.setScale(Math.max(digits.scale(), 1)).toPlainString()
                : digits.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }

    /// Writes a value in its standard spelling: on one line if `indent` is negative.
    TextBuilder write(int value, int indent, TextBuilder text) {
        if (data[value] == '"') {
            TextBuilder plain = unquote(value, new TextBuilder());
            quote(plain.bytes(), plain.length(), text);
            return text;
        }
        if (!isContainer(value)) {
            return text.ascii(standard(token(value)));
        }
        text.put(data[value]);
        int inner = indent < 0 ? indent : indent + 4;
        int member = first(value);
        while (member != NONE) {
            text.ascii(indent < 0 ? "" : "\n" + " ".repeat(inner));
            if (data[value] == '{') {
                write(member, inner, text).ascii(indent < 0 ? ":" : ": ");
            }
            write(valueOf(value, member), inner, text);
            member = next(valueOf(value, member));
            text.ascii(member != NONE ? "," : indent < 0 ? "" : "\n" + " ".repeat(indent));
        }
        return text.put(data[value] == '[' ? ']' : '}');
    }

    private static String standard(String token) {
        if (!Character.isDigit(token.charAt(token.length() - 1)) || isWhole(token)) {
            return token.equals("-0") ? "0" : token;
        }
        double number = Double.parseDouble(token);
        return Double.isFinite(number) ? spell(number) : token;
    }

    private static boolean isWhole(String token) {
        return token.chars().allMatch(character -> character == '-' || Character.isDigit(character));
    }

    private static String numberType(String token) {
        boolean negative = token.startsWith("-");
        boolean fits =
                isWhole(token) && token.length() <= 20 && new BigInteger(token).bitLength() <= (negative ? 63 : 64);
        return !fits ? "DOUBLE" : negative ? "BIGINT" : "UBIGINT";
    }

    private String token(int value) {
        return Utf8.string(data, value, skip(value, 0) - value);
    }

    private int memberAt(int from) {
        int at = skipSpaces(from);
        return data[at] == ']' || data[at] == '}' ? NONE : at;
    }

    /// The position after a value, or [#NONE] if it is malformed.
    private int skip(int value, int depth) {
        if (peek(value) == '"') {
            return skipString(value);
        }
        if (peek(value) != '[' && peek(value) != '{') {
            return skipAtom(value);
        }
        if (depth == MAX_DEPTH) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "JSON is nested over " + MAX_DEPTH + " deep");
        }
        int close = data[value] == '[' ? ']' : '}';
        int at = skipSpaces(value + 1);
        while (peek(at) != close) {
            if (close == '}') {
                at = peek(at) == '"' ? skipSpaces(skipString(at)) : NONE;
                at = peek(at) == ':' ? skipSpaces(at + 1) : NONE;
            }
            at = skipSpaces(skip(at, depth + 1));
            if (peek(at) == ',') {
                at = skipSpaces(at + 1);
            } else if (peek(at) != close) {
                return NONE;
            }
        }
        return at + 1;
    }

    private int skipString(int string) {
        int at = string + 1;
        while (peek(at) != '"') {
            if (peek(at) < ' ') {
                return NONE;
            }
            if (data[at] != '\\') {
                at++;
            } else if (ESCAPES.indexOf(peek(at + 1)) >= 0) {
                at += 2;
            } else if (Character.isHighSurrogate((char) unit(at)) && Character.isLowSurrogate((char) unit(at + 6))) {
                at += 12;
            } else {
                at = unit(at) == NONE || Character.isSurrogate((char) unit(at)) ? NONE : at + 6;
            }
        }
        return at + 1;
    }

    /// The UTF-16 unit of an escape with four digits, or [#NONE].
    private int unit(int escape) {
        int unit = peek(escape) == '\\' && peek(escape + 1) == 'u' ? 0 : NONE;
        for (int at = escape + 2; at < escape + 6 && unit != NONE; at++) {
            unit = HexFormat.isHexDigit(peek(at)) ? 16 * unit + HexFormat.fromHexDigit(data[at]) : NONE;
        }
        return unit;
    }

    private int skipAtom(int value) {
        int at = peek(value) == '-' ? value + 1 : value;
        if (!Character.isDigit(peek(at))) {
            return Math.max(skipWord(value, WORDS, 0), skipWord(at, NOT_FINITE, ' '));
        }
        at = peek(at) == '0' ? at + 1 : skipDigits(at);
        at = peek(at) == '.' ? skipDigits(at + 1) : at;
        if (peek(at) == 'e' || peek(at) == 'E') {
            return skipDigits(peek(at + 1) == '+' || peek(at + 1) == '-' ? at + 2 : at + 1);
        }
        return at;
    }

    private int skipWord(int from, List<String> words, int caseBit) {
        for (String word : words) {
            int same = 0;
            while (same < word.length() && (peek(from + same) | caseBit) == word.charAt(same)) {
                same++;
            }
            if (same == word.length()) {
                return from + same;
            }
        }
        return NONE;
    }

    private int skipDigits(int from) {
        int at = from;
        while (Character.isDigit(peek(at))) {
            at++;
        }
        return at > from ? at : NONE;
    }

    private int skipSpaces(int from) {
        int at = from;
        while (peek(at) == ' ' || peek(at) == '\n' || peek(at) == '\r' || peek(at) == '\t') {
            at++;
        }
        return at;
    }

    /// 0 at the end and at [#NONE].
    private int peek(int at) {
        return at >= 0 && at < end ? data[at] & 0xFF : 0;
    }
}
