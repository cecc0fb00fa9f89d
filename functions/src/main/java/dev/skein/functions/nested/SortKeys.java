package dev.skein.functions.nested;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Words;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.time.Intervals;
import java.util.List;

/// The function `sort_key`: a stand-in that compares, by its bits, as SQL compares the value. Inside a nested value,
/// NULL equals NULL and is larger than anything else.
public final class SortKeys {
    public static final String FUNCTION = "sort_key";

    private static final int END = 0;
    private static final int PRESENT = 1;
    private static final int MISSING = 2;

    private SortKeys() {}

    public static boolean neededToOrder(Type type) {
        return type.isNested() || type.kind() == Type.Kind.INTERVAL;
    }

    /// Whether values that are equal can differ in bits that hash tables look at.
    public static boolean neededToMatch(Type type) {
        return type.kind() == Type.Kind.INTERVAL
                || type.children().stream().anyMatch(child -> child.isFloating() || neededToMatch(child));
    }

    public static Type keyType(Type type) {
        return type.kind() == Type.Kind.INTERVAL ? Type.HUGEINT : Type.BLOB;
    }

    /// What to order by in place of a value: itself, unless it needs a key.
    public static Expr of(Expr value) {
        return neededToOrder(value.type()) ? new Expr.Call(FUNCTION, List.of(value), keyType(value.type())) : value;
    }

    public static void ofInterval(long calendar, long micros, Result out) {
        out.integer(Intervals.lengthHigh(calendar, micros), Intervals.lengthLow(calendar, micros));
    }

    public static void ofNested(byte[] data, int start, int length, Type type, Result out) {
        TextBuilder key = out.builder();
        append(type, data, start, length, key);
        out.text(key);
    }

    /// Appends the key of an element or field, which may be NULL. No key is the start of another.
    public static void appendElement(Type type, byte[] data, int start, int index, TextBuilder key) {
        if (Nested.isNull(data, start, index)) {
            key.put(MISSING);
        } else {
            key.put(PRESENT);
            append(type, data, Nested.start(data, start, index), Nested.length(data, start, index), key);
        }
    }

    private static void append(Type type, byte[] data, int start, int length, TextBuilder key) {
        if (type.isNested()) {
            for (int index = 0, count = Nested.count(data, start); index < count; index++) {
                appendElement(type.member(index), data, start, index, key);
            }
            key.put(END);
            return;
        }
        switch (type.layout()) {
            case LONG -> word(Words.get(data, start) ^ Long.MIN_VALUE, key);
            case DOUBLE -> {
                long bits = Double.doubleToLongBits(Double.longBitsToDouble(Words.get(data, start)) + 0.0);
                word(bits ^ (bits >> 63 | Long.MIN_VALUE), key);
            }
            case WIDE -> {
                long low = Words.get(data, start);
                long high = Words.get(data, start + Long.BYTES);
                boolean interval = type.kind() == Type.Kind.INTERVAL;
                word((interval ? Intervals.lengthHigh(high, low) : high) ^ Long.MIN_VALUE, key);
                word(interval ? Intervals.lengthLow(high, low) : low, key);
            }
            case BYTES -> text(data, start, length, key);
        }
    }

    /// The bytes 0 and 1 become two bytes, so that a 0 can end the text.
    private static void text(byte[] data, int start, int length, TextBuilder key) {
        for (int at = start; at < start + length; at++) {
            if ((data[at] & 0xFE) == 0) {
                key.put(1).put(data[at] + 1);
            } else {
                key.put(data[at]);
            }
        }
        key.put(END);
    }

    private static void word(long value, TextBuilder key) {
        for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            key.put((int) (value >>> shift));
        }
    }
}
