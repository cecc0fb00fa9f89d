package dev.skein.operators.aggregate;

import dev.skein.core.type.Layout;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.Hashes;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns one key column into [KeyWord]s and back: its value, what a 128-bit value has beyond 64 bits, and whether it is
/// NULL. Text is numbered first.
final class KeyColumn {
    /// Bounds further apart than this may be no real bounds, so the values are measured.
    private static final long TRUSTED_SPAN = 1L << 32;

    private final Layout layout;
    private final KeyWord value = new KeyWord();
    private final KeyWord excess = new KeyWord();
    private final KeyWord isNull = new KeyWord();
    private final VectorBuffer valueBuffer = new VectorBuffer();
    private final VectorBuffer excessBuffer = new VectorBuffer();
    private final VectorBuffer nullBuffer = new VectorBuffer();
    private final TextNumbers texts = new TextNumbers();
    /// The value word of NULL rows: one that is in the column's range anyway.
    private @Nullable Long filler;

    KeyColumn(Layout layout) {
        this.layout = layout;
    }

    List<KeyWord> words() {
        return List.of(value, excess, isNull);
    }

    void encode(Vector vector, int count, int groupCount) {
        boolean[] nulls = vector.nulls();
        LongVector words = valueWords(vector, count);
        long span = words.max() - words.min();
        boolean measure = (span < 0 || span > TRUSTED_SPAN) && !value.covers(words.min(), words.max());
        if (nulls != null || measure) {
            words = copy(words, nulls, count);
        }
        value.set(words.values(), words.min(), words.max(), groupCount);
        encodeExcess(vector, count, groupCount);
        if (nulls == null) {
            isNull.setZeros(groupCount);
        } else {
            long[] flags = nullBuffer.longs(count).values();
            for (int i = 0; i < count; i++) {
                flags[i] = nulls[i] ? 1 : 0;
            }
            isNull.set(flags, 0, 1, groupCount);
        }
    }

    private LongVector valueWords(Vector vector, int count) {
        if (vector instanceof LongVector numbers) {
            return numbers;
        }
        LongVector words = valueBuffer.longs(count);
        if (vector instanceof DoubleVector doubles) {
            for (int i = 0; i < count; i++) {
                words.values()[i] = Hashes.canonicalBits(doubles.values()[i]);
            }
        } else if (vector instanceof WideVector wide) {
            System.arraycopy(wide.low(), 0, words.values(), 0, count);
        } else {
            texts.number(vector, count, words);
        }
        return words;
    }

    /// A measured copy, in which all NULL rows are alike. The source may be the copy itself.
    private LongVector copy(LongVector words, boolean @Nullable [] nulls, int count) {
        long[] source = words.values();
        LongVector copy = valueBuffer.longs(count);
        long[] target = copy.values();
        if (nulls == null) {
            System.arraycopy(source, 0, target, 0, count);
        } else {
            long replacement = filler(source, nulls, count);
            for (int i = 0; i < count; i++) {
                target[i] = nulls[i] ? replacement : source[i];
            }
        }
        copy.measureBounds(count);
        return copy;
    }

    private long filler(long[] values, boolean[] nulls, int count) {
        for (int row = 0; filler == null; row++) {
            if (row == count || !nulls[row]) {
                filler = row == count ? 0 : values[row];
            }
        }
        return filler;
    }

    private void encodeExcess(Vector vector, int count, int groupCount) {
        if (!(vector instanceof WideVector wide)) {
            excess.setZeros(groupCount);
            return;
        }
        LongVector words = excessBuffer.longs(count);
        for (int i = 0; i < count; i++) {
            words.values()[i] = wide.isNull(i) ? 0 : wide.high()[i] - (wide.low()[i] >> 63);
        }
        words.measureBounds(count);
        excess.set(words.values(), words.min(), words.max(), groupCount);
    }

    Vector decode(int[] groups, int count, VectorBuffer into) {
        LongVector words = value.load(groups, count, into);
        Vector result = layout == Layout.DOUBLE
                ? decodeDoubles(words.values(), count, into)
                : layout == Layout.BYTES ? texts.texts(words.values(), count, into) : words;
        if (!excess.isAlwaysZero()) {
            WideVector wide = into.asWide(words, count);
            long[] beyond = excess.load(groups, count, into).values();
            for (int i = 0; i < count; i++) {
                wide.high()[i] += beyond[i];
            }
            result = wide;
        }
        if (!isNull.isAlwaysZero()) {
            boolean[] nulls = result.createNulls(count);
            long[] flags = isNull.stored();
            for (int i = 0; i < count; i++) {
                nulls[i] = flags[groups[i]] != 0;
            }
        }
        return result;
    }

    private static Vector decodeDoubles(long[] bits, int count, VectorBuffer into) {
        DoubleVector result = into.doubles(count);
        for (int i = 0; i < count; i++) {
            result.values()[i] = Double.longBitsToDouble(bits[i]);
        }
        return result;
    }

    long textBytes() {
        return texts.heapBytes();
    }

    void clear(boolean ranges) {
        if (ranges) {
            words().forEach(KeyWord::clear);
        }
        texts.clear();
        filler = null;
    }
}
