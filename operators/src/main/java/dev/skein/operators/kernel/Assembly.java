package dev.skein.operators.kernel;

import dev.skein.core.type.Layout;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;

/// Puts one vector together from pieces that were computed for different rows. A later piece overwrites an earlier.
final class Assembly {
    private final Layout layout;
    private final VectorBuffer buffer = new VectorBuffer();
    private final VectorBuffer conversion = new VectorBuffer();
    private Vector result;
    private int rowCount;

    Assembly(Layout layout) {
        this.layout = layout;
        result = buffer.longs(0);
    }

    void begin(int count) {
        rowCount = count;
        result = switch (layout) {
            case LONG, WIDE -> {
                LongVector longs = buffer.longs(count);
                longs.setBounds(Long.MAX_VALUE, Long.MIN_VALUE);
                yield longs;
            }
            case DOUBLE -> buffer.doubles(count);
            case BYTES -> buffer.bytes(count);
        };
    }

    /// Complete once every row has been put.
    Vector result() {
        if (rowCount == 0 && result instanceof LongVector longs) {
            longs.setBounds(0, 0);
        }
        return result;
    }

    void put(Vector piece, Rows where) {
        int[] rows = where.rows();
        int count = where.count();
        if (piece instanceof WideVector) {
            result = buffer.asWide(result, rowCount);
        }
        switch (result) {
            case LongVector target -> {
                LongVector source = (LongVector) piece;
                scatter(source.values(), rows, count, target.values());
                target.setBounds(Math.min(target.min(), source.min()), Math.max(target.max(), source.max()));
            }
            case WideVector target -> {
                WideVector source = conversion.asWide(piece, count);
                scatter(source.high(), rows, count, target.high());
                scatter(source.low(), rows, count, target.low());
            }
            case DoubleVector target -> {
                double[] source = ((DoubleVector) piece).values();
                for (int i = 0; i < count; i++) {
                    target.values()[rows[i]] = source[i];
                }
            }
            default -> {
                BytesVector source = conversion.asBytes(piece, count);
                for (int i = 0; i < count; i++) {
                    ((BytesVector) result).set(rows[i], source.data(), source.starts()[i], source.lengths()[i]);
                }
            }
        }
        boolean[] nulls = result.nulls();
        if (nulls != null || piece.nulls() != null) {
            boolean[] target = nulls == null ? result.createNulls(rowCount) : nulls;
            for (int i = 0; i < count; i++) {
                target[rows[i]] = piece.isNull(i);
            }
        }
    }

    private static void scatter(long[] source, int[] rows, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[rows[i]] = source[i];
        }
    }
}
