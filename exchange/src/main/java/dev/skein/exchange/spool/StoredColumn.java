package dev.skein.exchange.spool;

import static java.util.Objects.requireNonNull;

import dev.skein.core.memory.Memory;
import dev.skein.core.memory.PackedLongs;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import dev.skein.core.vector.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One column of a [Page]: three packed arrays, of which the unused take no room, and the bytes of its text.
///
/// Methods address either `count` rows from `start` or, if `rows` is not null, the rows that it lists.
public final class StoredColumn {
    private final ColumnShape shape;
    /// Numbers, the bits of doubles, low words, codes, or offsets into the text.
    private final PackedLongs first;
    /// High words, or lengths.
    private final PackedLongs second;

    private final PackedLongs nulls;
    private final long text;

    StoredColumn(ColumnShape shape, int rows, long address) {
        long[] bounds = shape.laneBounds();
        this.shape = shape;
        this.first = PackedLongs.at(address, bounds[0], bounds[1]);
        this.second = PackedLongs.at(ColumnShape.aligned(first.addressOf(rows)), bounds[2], bounds[3]);
        this.nulls = PackedLongs.at(ColumnShape.aligned(second.addressOf(rows)), bounds[4], bounds[5]);
        this.text = ColumnShape.aligned(nulls.addressOf(rows));
    }

    public ColumnShape shape() {
        return shape;
    }

    /// The arrays that have an entry for each row. Moving rows alike in all of them reorders the column.
    public List<PackedLongs> lanes() {
        return List.of(first, second, nulls);
    }

    public boolean isNull(int row) {
        return nulls.get(row) != 0;
    }

    /// A number, the bits of a double, a low word, or a code.
    public long word(int row) {
        return first.get(row);
    }

    public long highWord(int row) {
        return second.get(row);
    }

    public long textAddress(int row) {
        return text + first.get(row);
    }

    public int textLength(int row) {
        return (int) second.get(row);
    }

    public Vector read(int @Nullable [] rows, int start, int count, VectorBuffer into) {
        LongVector numbers = into.longs(count);
        long[] words = numbers.values();
        load(first, rows, start, count, words);
        Vector result = switch (shape.form()) {
            case LONGS -> {
                numbers.setBounds(shape.min(), shape.max());
                yield numbers;
            }
            case DOUBLES -> toDoubles(words, count, into);
            case WIDE -> {
                WideVector wide = into.wides(count);
                System.arraycopy(words, 0, wide.low(), 0, count);
                load(second, rows, start, count, wide.high());
                yield wide;
            }
            case CODES -> toCodes(words, count, into);
            case TEXT -> {
                long[] lengths = into.wides(count).low();
                load(second, rows, start, count, lengths);
                yield toText(words, lengths, count, into);
            }
        };
        if (shape.nullable()) {
            boolean[] mask = result.createNulls(count);
            for (int i = 0; i < count; i++) {
                mask[i] = Memory.getByte(nulls.address() + (rows == null ? start + i : rows[i])) != 0;
            }
        }
        return result;
    }

    private static Vector toDoubles(long[] bits, int count, VectorBuffer into) {
        DoubleVector result = into.doubles(count);
        double[] values = result.values();
        for (int i = 0; i < count; i++) {
            values[i] = Double.longBitsToDouble(bits[i]);
        }
        return result;
    }

    private Vector toCodes(long[] words, int count, VectorBuffer into) {
        DictionaryVector result = into.codes(requireNonNull(shape.dictionary()), count);
        int[] codes = result.codes();
        for (int i = 0; i < count; i++) {
            codes[i] = (int) words[i];
        }
        return result;
    }

    private Vector toText(long[] offsets, long[] sizes, int count, VectorBuffer into) {
        BytesVector result = into.bytes(count);
        int[] starts = result.starts();
        int[] lengths = result.lengths();
        long total = 0;
        long gaps = 0;
        for (int i = 0; i < count; i++) {
            gaps |= offsets[i] - offsets[0] - total;
            starts[i] = (int) total;
            lengths[i] = (int) sizes[i];
            total += sizes[i];
        }
        result.reserve(total);
        byte[] data = result.data();
        if (count > 0 && gaps == 0) {
            Memory.read(text + offsets[0], data, 0, (int) total);
            return result;
        }
        for (int i = 0; i < count; i++) {
            copyWords(text + offsets[i], data, starts[i], lengths[i]);
        }
        return result;
    }

    private static void copyWords(long from, byte[] data, int start, int length) {
        for (int at = 0; at < length; at += 8) {
            Words.set(data, start + at, Memory.getLong(from + at));
        }
    }

    /// Stores a vector that fits the shape. Its text goes to `textOffset` in the column's text.
    void write(Vector vector, int @Nullable [] rows, int start, int count, long textOffset, VectorBuffer scratch) {
        long[] words = scratch.longs(count).values();
        switch (shape.form()) {
            case LONGS -> store(first, rows, start, count, ((LongVector) vector).values());
            case DOUBLES -> {
                double[] values = ((DoubleVector) vector).values();
                for (int i = 0; i < count; i++) {
                    words[i] = Double.doubleToRawLongBits(values[i]);
                }
                store(first, rows, start, count, words);
            }
            case WIDE -> {
                WideVector wide = scratch.asWide(vector, count);
                store(first, rows, start, count, wide.low());
                store(second, rows, start, count, wide.high());
            }
            case CODES -> store(first, rows, start, count, widen(((DictionaryVector) vector).codes(), count, words));
            case TEXT -> {
                BytesVector strings = scratch.asBytes(vector, count);
                writeText(strings, count, textOffset, words);
                store(first, rows, start, count, words);
                store(second, rows, start, count, widen(strings.lengths(), count, words));
            }
        }
        if (shape.nullable()) {
            for (int i = 0; i < count; i++) {
                words[i] = vector.isNull(i) ? 1 : 0;
            }
            store(nulls, rows, start, count, words);
        }
    }

    /// Copies each run of adjacent strings at once.
    private void writeText(BytesVector strings, int count, long textOffset, long[] offsets) {
        int[] starts = strings.starts();
        int[] lengths = strings.lengths();
        long offset = textOffset;
        int run = 0;
        for (int i = 0; i < count; i++) {
            offsets[i] = offset;
            offset += lengths[i];
            if (i + 1 == count || starts[i + 1] != starts[i] + lengths[i]) {
                Memory.write(text + offsets[run], strings.data(), starts[run], (int) (offset - offsets[run]));
                run = i + 1;
            }
        }
    }

    private static long[] widen(int[] values, int count, long[] words) {
        for (int i = 0; i < count; i++) {
            words[i] = values[i];
        }
        return words;
    }

    private static void load(PackedLongs lane, int @Nullable [] rows, int start, int count, long[] target) {
        if (rows == null) {
            lane.read(start, count, target);
        } else {
            lane.gather(rows, count, target);
        }
    }

    private static void store(PackedLongs lane, int @Nullable [] rows, int start, int count, long[] source) {
        if (rows == null) {
            lane.write(start, count, source);
        } else {
            lane.scatter(rows, count, source);
        }
    }
}
