package dev.skein.functions.nested;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Words;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Reads the elements of a LIST, the fields of a STRUCT or the entries of a MAP, given where the value starts.
///
/// ```
/// header    4 bytes: the number of elements << 2 | the 8-byte words in each, or 0 if their lengths vary
/// NULLs     a bit for each element
/// ends      4 bytes for each element, only if their lengths vary
/// elements  numbers as little-endian words, the low word first; a NULL is zeros, or is empty
/// ```
///
/// The fields of a STRUCT vary in length. A MAP is a LIST of STRUCTs of a key and a value.
public final class Nested {
    static final int HEADER = 4;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Nested() {}

    public static int count(byte[] data, int start) {
        return intAt(data, start) >>> 2;
    }

    public static boolean isNull(byte[] data, int start, int index) {
        return (data[start + HEADER + (index >>> 3)] >> (index & 7) & 1) != 0;
    }

    public static long getLong(byte[] data, int start, int index) {
        return Words.get(data, start(data, start, index));
    }

    public static double getDouble(byte[] data, int start, int index) {
        return Double.longBitsToDouble(getLong(data, start, index));
    }

    /// The high word of a 128-bit element, whose low word is [#getLong].
    public static long getHigh(byte[] data, int start, int index) {
        return Words.get(data, start(data, start, index) + Long.BYTES);
    }

    /// Where in `data` an element's bytes start.
    public static int start(byte[] data, int start, int index) {
        int count = count(data, start);
        int width = width(data, start);
        int body = start + HEADER + maskBytes(count);
        if (width != 0) {
            return body + index * width;
        }
        return body + Integer.BYTES * count + (index == 0 ? 0 : intAt(data, body + Integer.BYTES * (index - 1)));
    }

    public static int length(byte[] data, int start, int index) {
        int width = width(data, start);
        return width != 0 ? width : start(data, start, index + 1) - start(data, start, index);
    }

    /// The elements, boxed: for plans, results and tests.
    public static List<Value> values(Type type, Value.Bytes value) {
        byte[] data = Arrays.copyOf(value.value(), value.value().length + BytesVector.PADDING);
        List<Value> values = new ArrayList<>();
        for (int index = 0; index < count(data, 0); index++) {
            values.add(value(type.member(index).layout(), data, 0, index));
        }
        return values;
    }

    public static Value value(Layout layout, byte[] data, int start, int index) {
        if (isNull(data, start, index)) {
            return Value.NULL;
        }
        int from = start(data, start, index);
        return switch (layout) {
            case LONG -> new Value.Int(getLong(data, start, index));
            case DOUBLE -> new Value.Real(getDouble(data, start, index));
            case WIDE -> Value.wide(getHigh(data, start, index), getLong(data, start, index));
            case BYTES -> new Value.Bytes(Arrays.copyOfRange(data, from, from + length(data, start, index)));
        };
    }

    /// The bytes in each element, or 0 if they vary.
    static int width(byte[] data, int start) {
        return (data[start] & 3) * Long.BYTES;
    }

    static int maskBytes(int count) {
        return (count + 7) >>> 3;
    }

    static void setInt(byte[] data, int offset, int value) {
        INTS.set(data, offset, value);
    }

    private static int intAt(byte[] data, int offset) {
        return (int) INTS.get(data, offset);
    }
}
