package dev.skein.functions.cast;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Words;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.nested.Nested;
import dev.skein.functions.number.Int128;
import dev.skein.functions.time.TimeWriter;
import java.math.BigDecimal;
import java.math.MathContext;

/// The text form of every value, as DuckDB spells it.
public final class ValueText {
    private static final String HEX_DIGITS = "0123456789ABCDEF";
    private static final int SMALLEST_PLAIN_EXPONENT = -4;
    private static final int LARGEST_PLAIN_EXPONENT = 15;

    private ValueText() {}

    /// What `CAST(value AS VARCHAR)` gives, or `NULL`.
    public static String format(Type type, Value value) {
        var text = new TextBuilder();
        switch (value) {
            case Value.Null _ -> text.ascii("NULL");
            case Value.Int(long number) -> integer(number >> 63, number, type, text);
            case Value.Wide(long high, long low) -> integer(high, low, type, text);
            case Value.Real(double number) -> real(number, type, text);
            case Value.Bytes(byte[] bytes) when type.kind() == Type.Kind.BLOB -> blob(bytes, 0, bytes.length, text);
            case Value.Bytes(byte[] bytes) when type.isNested() -> NestedText.write(type, bytes, 0, text);
            case Value.Bytes utf8 -> {
                return utf8.toString();
            }
        }
        return text.toString();
    }

    public static void ofLong(long value, Type type, Result out) {
        ofWide(value >> 63, value, type, out);
    }

    public static void ofWide(long high, long low, Type type, Result out) {
        TextBuilder text = out.builder();
        integer(high, low, type, text);
        out.text(text);
    }

    public static void ofDouble(double value, Type type, Result out) {
        TextBuilder text = out.builder();
        real(value, type, text);
        out.text(text);
    }

    public static void ofBlob(byte[] bytes, int start, int length, Result out) {
        TextBuilder text = out.builder();
        blob(bytes, start, length, text);
        out.text(text);
    }

    /// Appends an element or field, which is not NULL, of a nested value.
    static void ofElement(Type type, byte[] data, int start, int index, TextBuilder text) {
        int from = Nested.start(data, start, index);
        switch (type.layout()) {
            case LONG -> integer(Words.get(data, from) >> 63, Words.get(data, from), type, text);
            case WIDE -> integer(Nested.getHigh(data, start, index), Words.get(data, from), type, text);
            case DOUBLE -> real(Nested.getDouble(data, start, index), type, text);
            case BYTES -> {
                if (type.isNested()) {
                    NestedText.write(type, data, from, text);
                } else if (type.kind() == Type.Kind.BLOB) {
                    blob(data, from, Nested.length(data, start, index), text);
                } else {
                    text.append(data, from, Nested.length(data, start, index));
                }
            }
        }
    }

    private static void integer(long high, long low, Type type, TextBuilder text) {
        switch (type.kind()) {
            case BOOLEAN -> text.ascii(low == 0 ? "false" : "true");
            case DATE -> TimeWriter.date(low, text);
            case TIME -> TimeWriter.time(low, text);
            case TIMESTAMP -> TimeWriter.timestamp(low, false, text);
            case TIMESTAMPTZ -> TimeWriter.timestamp(low, true, text);
            case UUID -> Uuids.write(high, low, text);
            case INTERVAL -> TimeWriter.interval(high, low, text);
            default -> decimal(high, low, type, text);
        }
    }

    private static void decimal(long high, long low, Type type, TextBuilder text) {
        int scale = type.scale();
        boolean hasWholePart = scale == 0 || type.precision() > scale;
        if (high < 0) {
            text.put('-');
        }
        if (!Int128.fitsLong(high, low) || scale > Type.MAX_LONG_PRECISION) {
            String plain = new BigDecimal(Int128.toBigInteger(high, low).abs(), scale).toPlainString();
            text.ascii(hasWholePart ? plain : plain.substring(1));
            return;
        }
        long unit = Int128.powerOfTenLow(scale);
        if (hasWholePart) {
            text.digits(low / unit, 1);
        }
        if (scale > 0) {
            text.put('.').digits(low % unit, scale);
        }
    }

    private static void real(double value, Type type, TextBuilder text) {
        if (Double.doubleToRawLongBits(value) < 0) {
            text.put('-');
        }
        if (!Double.isFinite(value)) {
            text.ascii(Double.isNaN(value) ? "nan" : "inf");
            return;
        }
        double magnitude = Math.abs(value);
        boolean single = type.kind() == Type.Kind.FLOAT;
        String shortest = single ? Float.toString((float) magnitude) : Double.toString(magnitude);
        if (shortest.indexOf('E') < 0) {
            text.ascii(shortest);
            return;
        }
        // Java gives at least two digits, even where one identifies the number.
        var number = new BigDecimal(shortest);
        BigDecimal rough = number.round(new MathContext(1));
        boolean roughSuffices = (single ? rough.floatValue() : rough.doubleValue()) == magnitude;
        scientific((roughSuffices ? rough : number).stripTrailingZeros(), text);
    }

    private static void scientific(BigDecimal number, TextBuilder text) {
        int exponent = number.precision() - number.scale() - 1;
        if (exponent >= SMALLEST_PLAIN_EXPONENT && exponent <= LARGEST_PLAIN_EXPONENT) {
            text.ascii(number.toPlainString()).ascii(number.scale() > 0 ? "" : ".0");
        } else {
            text.ascii(number.scaleByPowerOfTen(-exponent).toPlainString());
            text.ascii(exponent < 0 ? "e-" : "e+").digits(exponent, 2);
        }
    }

    private static void blob(byte[] bytes, int start, int length, TextBuilder text) {
        for (int at = start; at < start + length; at++) {
            int value = bytes[at] & 0xFF;
            if (value >= ' ' && value <= '~' && value != '\\' && value != '\'' && value != '"') {
                text.put(value);
            } else {
                text.ascii("\\x").put(HEX_DIGITS.charAt(value >> 4)).put(HEX_DIGITS.charAt(value & 15));
            }
        }
    }
}
