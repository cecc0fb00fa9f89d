package dev.skein.core.vector;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The reusable memory behind one column of one thread. Each method hands out the buffer's vector of that form, with
/// room for `count` rows, no NULLs, no bounds and arbitrary content; the last one of that form is then gone.
public final class VectorBuffer {
    private @Nullable LongVector longs;
    private @Nullable DoubleVector doubles;
    private @Nullable WideVector wides;
    private @Nullable BytesVector bytes;
    private @Nullable DictionaryVector codes;

    public static VectorBuffer[] array(int length) {
        VectorBuffer[] buffers = new VectorBuffer[length];
        Arrays.setAll(buffers, _ -> new VectorBuffer());
        return buffers;
    }

    public LongVector longs(int count) {
        if (longs == null) {
            longs = new LongVector();
        }
        longs.reset(count);
        return longs;
    }

    public DoubleVector doubles(int count) {
        if (doubles == null) {
            doubles = new DoubleVector();
        }
        doubles.reset(count);
        return doubles;
    }

    public WideVector wides(int count) {
        if (wides == null) {
            wides = new WideVector();
        }
        wides.reset(count);
        return wides;
    }

    public BytesVector bytes(int count) {
        if (bytes == null) {
            bytes = new BytesVector();
        }
        bytes.reset(count);
        return bytes;
    }

    public DictionaryVector codes(Dictionary dictionary, int count) {
        if (codes == null) {
            codes = new DictionaryVector(dictionary);
        }
        codes.reset(dictionary, count);
        return codes;
    }

    /// A column of NULLs.
    public Vector allNull(Layout layout, int count) {
        Vector result = create(layout == Layout.WIDE ? Layout.LONG : layout, count);
        if (result instanceof BytesVector text) {
            Arrays.fill(text.starts(), 0, count, 0);
            Arrays.fill(text.lengths(), 0, count, 0);
        } else if (result instanceof LongVector numbers) {
            numbers.setBounds(0, 0);
        }
        Arrays.fill(result.createNulls(count), 0, count, true);
        return result;
    }

    private Vector create(Layout layout, int count) {
        return switch (layout) {
            case LONG -> longs(count);
            case DOUBLE -> doubles(count);
            case WIDE -> wides(count);
            case BYTES -> bytes(count);
        };
    }

    /// A column of layout BYTES as plain ranges. Copies no bytes.
    public BytesVector asBytes(Vector vector, int count) {
        if (!(vector instanceof DictionaryVector coded)) {
            return (BytesVector) vector;
        }
        Vector result = coded.dictionary().entries().gatherValues(coded.codes(), count, this);
        result.borrowNulls(vector.nulls());
        return (BytesVector) result;
    }

    /// A column of layout WIDE with both its words.
    public WideVector asWide(Vector vector, int count) {
        if (!(vector instanceof LongVector narrow)) {
            return (WideVector) vector;
        }
        WideVector result = wides(count);
        long[] values = narrow.values();
        long[] high = result.high();
        System.arraycopy(values, 0, result.low(), 0, count);
        for (int i = 0; i < count; i++) {
            high[i] = values[i] >> 63;
        }
        result.borrowNulls(vector.nulls());
        return result;
    }

    /// A vector of boxed values: for literals, samples and tests.
    public Vector of(Layout layout, List<Value> values) {
        int count = values.size();
        Vector result = create(layout, count);
        for (int row = 0; row < count; row++) {
            put(result, row, count, values.get(row));
        }
        return result;
    }

    private static void put(Vector vector, int row, int count, Value value) {
        switch (value) {
            case Value.Null _ -> {
                boolean[] nulls = vector.nulls();
                (nulls == null ? vector.createNulls(count) : nulls)[row] = true;
                if (vector instanceof BytesVector text) {
                    text.setEmpty(row);
                }
            }
            case Value.Int(long number)
            when vector instanceof WideVector wide -> {
                wide.high()[row] = number >> 63;
                wide.low()[row] = number;
            }
            case Value.Int(long number) -> ((LongVector) vector).values()[row] = number;
            case Value.Real(double number) -> ((DoubleVector) vector).values()[row] = number;
            case Value.Wide(long high, long low) -> {
                ((WideVector) vector).high()[row] = high;
                ((WideVector) vector).low()[row] = low;
            }
            case Value.Bytes(byte[] text) -> ((BytesVector) vector).set(row, text, 0, text.length);
        }
    }
}
