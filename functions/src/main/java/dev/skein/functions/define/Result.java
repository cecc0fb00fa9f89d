package dev.skein.functions.define;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.type.Layout;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import dev.skein.functions.nested.NestedBuilder;
import org.jspecify.annotations.Nullable;

/// Where a function puts what it cannot return: 128 bits, text or NULL. Each write goes to the current row.
public final class Result {
    private static final BytesVector NO_TEXT = new VectorBuffer().bytes(0);
    private static final long[] NO_NUMBERS = {};

    private @Nullable TextBuilder builder;
    private @Nullable NestedBuilder nested;
    private Vector vector = NO_TEXT;
    private BytesVector text = NO_TEXT;
    private long[] lows = NO_NUMBERS;
    private long[] highs = NO_NUMBERS;
    private boolean @Nullable [] ownNulls;
    private int count;
    private int row;
    private int firstNull;

    /// Starts to fill a vector, whose mask is copied before it is changed.
    public void begin(Vector target, int rowCount) {
        vector = target;
        count = rowCount;
        ownNulls = null;
        firstNull = -1;
        text = target instanceof BytesVector bytes ? bytes : NO_TEXT;
        if (target instanceof WideVector wide) {
            highs = wide.high();
            lows = wide.low();
        } else if (target instanceof LongVector longs) {
            // The low word overwrites the high one, so that `integer` needs no branch.
            highs = longs.values();
            lows = highs;
        }
    }

    /// Kernels call this to pass the result to a function.
    public static Result at(Result result, int row) {
        result.row = row;
        return result;
    }

    /// The first row for which [#setNull] was called, or -1.
    public int firstNull() {
        return firstNull;
    }

    /// Returns 0, for a method that must return something.
    public long setNull() {
        boolean[] nulls = ownNulls;
        if (nulls == null) {
            boolean[] inherited = vector.nulls();
            nulls = vector.createNulls(count);
            if (inherited != null) {
                System.arraycopy(inherited, 0, nulls, 0, count);
            }
            ownNulls = nulls;
            firstNull = row;
        }
        nulls[row] = true;
        if (vector instanceof BytesVector bytes) {
            bytes.setEmpty(row);
        }
        return 0;
    }

    /// A value of layout WIDE, or of layout LONG if it fits.
    public void integer(long high, long low) {
        highs[row] = high;
        lows[row] = low;
    }

    /// A range of the first argument's array. Only for a function that [slices][Implementation.Trait#SLICES].
    public void slice(int offset, int length) {
        text.starts()[row] = offset;
        text.lengths()[row] = length;
    }

    public void copy(byte[] source, int offset, int length) {
        text.set(row, source, offset, length);
    }

    /// Makes the result `length` bytes long, and returns where in [#bytes] to write them.
    public int reserve(long length) {
        int start = text.reserve(length);
        slice(start, (int) length);
        return start;
    }

    /// Valid until the next write.
    public byte[] bytes() {
        return text.data();
    }

    /// An empty builder, for text whose length is not known in advance.
    public TextBuilder builder() {
        if (builder == null) {
            builder = new TextBuilder();
        }
        return builder.clear();
    }

    /// An empty list whose elements have the layout. `finish(this)` makes it the result.
    public NestedBuilder list(Layout element) {
        return nested().beginList(element);
    }

    /// A builder for the caller to begin.
    public NestedBuilder nested() {
        if (nested == null) {
            nested = new NestedBuilder();
        }
        return nested;
    }

    public void string(String value) {
        byte[] encoded = value.getBytes(UTF_8);
        copy(encoded, 0, encoded.length);
    }

    public void text(TextBuilder built) {
        copy(built.bytes(), 0, built.length());
    }
}
