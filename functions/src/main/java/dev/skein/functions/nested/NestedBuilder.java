package dev.skein.functions.nested;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.WideVector;
import dev.skein.core.vector.Words;
import dev.skein.functions.define.Result;
import java.util.Arrays;
import java.util.List;

/// Builds one value at a time in the encoding that [Nested] reads: begin, add the elements, finish. Reusable, and
/// confined to one thread. A value inside another is built by a second builder.
public final class NestedBuilder {
    /// The most bytes in the elements of one value.
    public static final int MAX_BYTES = 1 << 28;

    private static final int MAX_COUNT = MAX_BYTES / Long.BYTES;

    private byte[] body = new byte[64];
    private byte[] mask = new byte[8];
    private int[] ends = new int[64];
    private byte[] encoded = {};
    private int width;
    private int count;
    private int used;

    /// A LIST, MAP or STRUCT of boxed values.
    public static Value.Bytes of(Type type, List<Value> members) {
        var builder = new NestedBuilder();
        builder.begin(type);
        for (Value member : members) {
            builder.add(type.member(builder.count).layout(), member);
        }
        return builder.toValue();
    }

    public static SkeinException tooLarge() {
        return new SkeinException(ErrorCode.LIMIT_EXCEEDED, "A LIST, STRUCT or MAP value is larger than 256 MB");
    }

    /// Fails at once for more elements than a list can hold.
    static long requireCount(long count) {
        if (count > MAX_COUNT) {
            throw tooLarge();
        }
        return count;
    }

    public NestedBuilder begin(Type type) {
        return type.kind() == Type.Kind.LIST ? beginList(type.element().layout()) : beginStruct();
    }

    public NestedBuilder beginList(Layout element) {
        return beginWithWidth(
                switch (element) {
                    case LONG, DOUBLE -> Long.BYTES;
                    case WIDE -> 2 * Long.BYTES;
                    case BYTES -> 0;
                });
    }

    public NestedBuilder beginStruct() {
        return beginWithWidth(0);
    }

    /// Begins a value of the same type as another.
    public NestedBuilder beginLike(byte[] data, int start) {
        return beginWithWidth(Nested.width(data, start));
    }

    public int count() {
        return count;
    }

    public NestedBuilder addNull() {
        int at = next(width);
        Arrays.fill(body, at, at + width, (byte) 0);
        mask[(count - 1) >>> 3] |= (byte) (1 << ((count - 1) & 7));
        return this;
    }

    public NestedBuilder addLong(long value) {
        int at = next(Long.BYTES);
        Words.set(body, at, value);
        return this;
    }

    public NestedBuilder addDouble(double value) {
        return addLong(Double.doubleToRawLongBits(value));
    }

    public NestedBuilder addWide(long high, long low) {
        int at = next(2 * Long.BYTES);
        Words.set(body, at, low);
        Words.set(body, at + Long.BYTES, high);
        return this;
    }

    /// Text, or a nested value.
    public NestedBuilder addBytes(byte[] data, int start, int length) {
        int at = next(length);
        System.arraycopy(data, start, body, at, length);
        return this;
    }

    /// Finishes another builder's value as the next element of this one.
    public NestedBuilder addNested(NestedBuilder inner) {
        int at = next(inner.size());
        inner.write(body, at);
        return this;
    }

    /// Copies an element or field of another value.
    public NestedBuilder addElement(byte[] data, int start, int index) {
        return Nested.isNull(data, start, index)
                ? addNull()
                : addBytes(data, Nested.start(data, start, index), Nested.length(data, start, index));
    }

    /// Copies the elements `from` to `to - 1` of another value.
    public NestedBuilder addElements(byte[] data, int start, int from, int to) {
        for (int index = from; index < to; index++) {
            addElement(data, start, index);
        }
        return this;
    }

    /// Copies a row of a vector, whose type has the given layout.
    public NestedBuilder add(Layout layout, Vector vector, int row) {
        if (vector.isNull(row)) {
            return addNull();
        }
        return switch (vector) {
            case LongVector longs -> addInteger(layout, longs.values()[row]);
            case DoubleVector doubles -> addDouble(doubles.values()[row]);
            case WideVector wide -> addWide(wide.high()[row], wide.low()[row]);
            case BytesVector bytes -> addBytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
            case DictionaryVector coded -> add(layout, coded.dictionary().entries(), coded.codes()[row]);
        };
    }

    public NestedBuilder add(Layout layout, Value value) {
        return switch (value) {
            case Value.Null _ -> addNull();
            case Value.Int(long number) -> addInteger(layout, number);
            case Value.Real(double number) -> addDouble(number);
            case Value.Wide(long high, long low) -> addWide(high, low);
            case Value.Bytes(byte[] bytes) -> addBytes(bytes, 0, bytes.length);
        };
    }

    public void finish(Result out) {
        int start = out.reserve(size());
        write(out.bytes(), start);
    }

    public void finish(BytesVector target, int row) {
        int size = size();
        int start = target.reserve(size);
        write(target.data(), start);
        target.starts()[row] = start;
        target.lengths()[row] = size;
    }

    public Value.Bytes toValue() {
        byte[] bytes = new byte[size()];
        write(bytes, 0);
        return new Value.Bytes(bytes);
    }

    /// The value at the start of a padded array, which the next call reuses.
    byte[] encoded() {
        if (encoded.length < size() + BytesVector.PADDING) {
            encoded = new byte[size() + size() / 2 + BytesVector.PADDING];
        }
        write(encoded, 0);
        return encoded;
    }

    /// Whether the one element that was added has the same bits as an element of another value.
    boolean isOnly(byte[] data, int start, int index) {
        int from = Nested.start(data, start, index);
        return Nested.isNull(data, start, index) == (mask[0] != 0)
                && Arrays.equals(body, 0, used, data, from, from + Nested.length(data, start, index));
    }

    private NestedBuilder addInteger(Layout layout, long value) {
        return layout == Layout.WIDE ? addWide(value >> 63, value) : addLong(value);
    }

    private NestedBuilder beginWithWidth(int bytes) {
        Arrays.fill(mask, 0, Nested.maskBytes(count), (byte) 0);
        width = bytes;
        count = 0;
        used = 0;
        return this;
    }

    private int size() {
        return Nested.HEADER + Nested.maskBytes(count) + (width == 0 ? Integer.BYTES * count : 0) + used;
    }

    private void write(byte[] target, int start) {
        if (count > Batch.MAX_ROWS) {
            Cancellation.checkCurrent();
        }
        Nested.setInt(target, start, count << 2 | width / Long.BYTES);
        int at = start + Nested.HEADER;
        System.arraycopy(mask, 0, target, at, Nested.maskBytes(count));
        at += Nested.maskBytes(count);
        for (int index = 0; width == 0 && index < count; index++) {
            Nested.setInt(target, at, ends[index]);
            at += Integer.BYTES;
        }
        System.arraycopy(body, 0, target, at, used);
    }

    /// Makes room for an element, and returns where in `body`, which may be a new array, it starts.
    private int next(int length) {
        if (length > body.length - used || count == ends.length) {
            grow(length);
        }
        int at = used;
        used += length;
        ends[count++] = used;
        return at;
    }

    private void grow(int length) {
        if (length > MAX_BYTES - used || count == MAX_COUNT) {
            throw tooLarge();
        }
        if (length > body.length - used) {
            body = Arrays.copyOf(body, Math.min(MAX_BYTES, Math.max(used + length, 2 * body.length)));
        }
        if (count == ends.length) {
            ends = Arrays.copyOf(ends, 2 * count);
            mask = Arrays.copyOf(mask, Nested.maskBytes(ends.length));
        }
    }
}
