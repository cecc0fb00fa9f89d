package dev.skein.exchange.spool;

import dev.skein.core.type.Layout;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import dev.skein.exchange.spool.ColumnShape.Form;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Collects one column of the next page on the heap, so that small batches still make full pages.
abstract class ColumnBuffer {
    private boolean @Nullable [] nulls;
    private boolean nullable;

    static ColumnBuffer of(Layout layout, SharedDictionary dictionary) {
        return switch (layout) {
            case LONG, WIDE -> new Integers();
            case DOUBLE -> new Doubles();
            case BYTES -> new TextBuffer(dictionary);
        };
    }

    /// Puts the vector's rows after the `filled` rows that are there.
    final void append(Vector vector, int count, int filled) {
        appendValues(vector, count, filled);
        boolean[] source = vector.nulls();
        if (source != null) {
            if (nulls == null) {
                nulls = new boolean[Batch.MAX_ROWS];
            }
            System.arraycopy(source, 0, nulls, filled, count);
            for (int i = 0; i < count; i++) {
                nullable |= source[i];
            }
        }
    }

    /// The collected rows, valid until [#clear].
    final Vector vector(int count) {
        Vector vector = values(count);
        vector.borrowNulls(nullable ? nulls : null);
        return vector;
    }

    void clear() {
        if (nullable && nulls != null) {
            Arrays.fill(nulls, false);
        }
        nullable = false;
    }

    long textBytes() {
        return 0;
    }

    /// The shape of what [#vector] returned.
    abstract ColumnShape shape(Vector vector, int count);

    abstract void appendValues(Vector vector, int count, int filled);

    abstract Vector values(int count);

    private static final class Integers extends ColumnBuffer {
        private final VectorBuffer buffer = new VectorBuffer();
        private final VectorBuffer scratch = new VectorBuffer();
        private final LongVector narrow = buffer.longs(Batch.MAX_ROWS);
        private @Nullable WideVector wide;

        @Override
        void appendValues(Vector vector, int count, int filled) {
            if (wide == null && vector instanceof LongVector numbers) {
                System.arraycopy(numbers.values(), 0, narrow.values(), filled, count);
                return;
            }
            if (wide == null) {
                wide = buffer.asWide(narrow, Batch.MAX_ROWS);
            }
            WideVector source = scratch.asWide(vector, count);
            System.arraycopy(source.high(), 0, wide.high(), filled, count);
            System.arraycopy(source.low(), 0, wide.low(), filled, count);
        }

        @Override
        Vector values(int count) {
            return wide == null ? narrow : wide;
        }

        @Override
        ColumnShape shape(Vector vector, int count) {
            boolean[] nulls = vector.nulls();
            if (wide != null) {
                return new ColumnShape(Form.WIDE, 0, 0, nulls != null, 0, null);
            }
            if (nulls != null) {
                hideNulls(narrow.values(), nulls, count);
            }
            narrow.measureBounds(count);
            return new ColumnShape(Form.LONGS, narrow.min(), narrow.max(), nulls != null, 0, null);
        }

        /// Gives the NULL rows a value that the column has, so that they do not widen its bounds.
        private static void hideNulls(long[] values, boolean[] nulls, int count) {
            int present = 0;
            while (present < count && nulls[present]) {
                present++;
            }
            long filler = present < count ? values[present] : 0;
            for (int i = 0; i < count; i++) {
                values[i] = nulls[i] ? filler : values[i];
            }
        }

        @Override
        void clear() {
            super.clear();
            wide = null;
        }
    }

    private static final class Doubles extends ColumnBuffer {
        private final DoubleVector doubles = new VectorBuffer().doubles(Batch.MAX_ROWS);

        @Override
        void appendValues(Vector vector, int count, int filled) {
            System.arraycopy(((DoubleVector) vector).values(), 0, doubles.values(), filled, count);
        }

        @Override
        Vector values(int count) {
            return doubles;
        }

        @Override
        ColumnShape shape(Vector vector, int count) {
            return new ColumnShape(Form.DOUBLES, 0, 0, vector.nulls() != null, 0, null);
        }
    }
}
