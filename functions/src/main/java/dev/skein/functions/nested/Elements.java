package dev.skein.functions.nested;

import dev.skein.core.type.Layout;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import java.util.Arrays;

/// Reads elements or fields of a vector of nested values into a vector of their own. Confined to one thread. A result
/// is valid until the next call, and may share its bytes with the input.
public final class Elements {
    /// The index of an element that reads as NULL.
    public static final int ABSENT = -1;

    private final Layout layout;
    private final VectorBuffer buffer = new VectorBuffer();
    private int[] sequence = {};
    private int[] repeated = {};

    /// `layout` is that of the elements.
    public Elements(Layout layout) {
        this.layout = layout;
    }

    /// One field of each STRUCT; NULL where the STRUCT is.
    public Vector field(BytesVector structs, int field, int count) {
        if (repeated.length < count) {
            repeated = new int[count];
        }
        Arrays.fill(repeated, 0, count, field);
        return ofEachRow(structs, repeated, count);
    }

    /// Row `i` of the result is element `indexes[i]` of row `i`.
    public Vector ofEachRow(BytesVector values, int[] indexes, int count) {
        if (sequence.length < count) {
            sequence = new int[count];
            Arrays.setAll(sequence, row -> row);
        }
        return gather(values, sequence, indexes, count);
    }

    /// Row `i` of the result is element `indexes[i]` of row `rows[i]`. It is NULL if either of those is, or if the
    /// index is [#ABSENT].
    public Vector gather(BytesVector values, int[] rows, int[] indexes, int count) {
        byte[] data = values.data();
        Vector result = create(data, count);
        boolean[] nulls = null;
        for (int i = 0; i < count; i++) {
            int start = values.starts()[rows[i]];
            int index = indexes[i];
            if (index == ABSENT || values.isNull(rows[i]) || Nested.isNull(data, start, index)) {
                nulls = nulls == null ? result.createNulls(count) : nulls;
                nulls[i] = true;
                clear(result, i);
            } else {
                copy(data, start, index, result, i);
            }
        }
        if (result instanceof LongVector longs) {
            longs.measureBounds(count);
        }
        return result;
    }

    private Vector create(byte[] data, int count) {
        return switch (layout) {
            case LONG -> buffer.longs(count);
            case DOUBLE -> buffer.doubles(count);
            case WIDE -> buffer.wides(count);
            case BYTES -> {
                BytesVector bytes = buffer.bytes(count);
                bytes.borrowData(data);
                yield bytes;
            }
        };
    }

    private static void clear(Vector target, int row) {
        if (target instanceof BytesVector bytes) {
            bytes.setEmpty(row);
        } else if (target instanceof LongVector longs) {
            longs.values()[row] = 0;
        }
    }

    private void copy(byte[] data, int start, int index, Vector target, int row) {
        switch (layout) {
            case LONG -> ((LongVector) target).values()[row] = Nested.getLong(data, start, index);
            case DOUBLE -> ((DoubleVector) target).values()[row] = Nested.getDouble(data, start, index);
            case WIDE -> {
                ((WideVector) target).low()[row] = Nested.getLong(data, start, index);
                ((WideVector) target).high()[row] = Nested.getHigh(data, start, index);
            }
            case BYTES -> {
                ((BytesVector) target).starts()[row] = Nested.start(data, start, index);
                ((BytesVector) target).lengths()[row] = Nested.length(data, start, index);
            }
        }
    }
}
