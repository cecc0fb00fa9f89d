package dev.skein.storage.parquet.write;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.WideVector;
import java.util.Arrays;

/// The non-NULL values of one column chunk in the PLAIN encoding, except that a boolean takes a byte.
final class PlainValues {
    private final Type type;
    private final int integerWidth;
    private final ByteSink bytes = new ByteSink();
    private int[] offsets = new int[64];
    private int count;

    PlainValues(Type type, org.apache.parquet.format.Type physical) {
        this.type = type;
        this.integerWidth = switch (physical) {
            case BOOLEAN -> 1;
            case INT32 -> Integer.BYTES;
            default -> Long.BYTES;
        };
    }

    /// `vector` has the plain form of its type's layout.
    void add(Vector vector, int row) {
        switch (vector) {
            case LongVector longs -> bytes.put(longs.values()[row], integerWidth);
            case DoubleVector doubles
            when type.equals(Type.FLOAT) -> bytes.put(Float.floatToIntBits((float) doubles.values()[row]), Float.BYTES);
            case DoubleVector doubles -> bytes.put(Double.doubleToLongBits(doubles.values()[row]), Double.BYTES);
            case WideVector wides -> addWide(wides.high()[row], wides.low()[row]);
            default -> {
                BytesVector text = (BytesVector) vector;
                bytes.put(text.lengths()[row], Integer.BYTES);
                bytes.put(text.data(), text.starts()[row], text.lengths()[row]);
            }
        }
        if (++count == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * count);
        }
        offsets[count] = bytes.size();
    }

    private void addWide(long high, long low) {
        switch (type.kind()) {
            case UBIGINT -> bytes.put(low, Long.BYTES);
            case INTERVAL -> {
                if (high < 0 || (int) high < 0 || low < 0 || low % 1000 != 0 || low / 1000 > 0xFFFF_FFFFL) {
                    throw new SkeinException(
                            ErrorCode.CONVERSION,
                            "Parquet holds only intervals of whole milliseconds, with no negative part");
                }
                bytes.put(Long.rotateLeft(high, 32), Long.BYTES);
                bytes.put(low / 1000, Integer.BYTES);
            }
            default -> {
                bytes.put(Long.reverseBytes(high), Long.BYTES);
                bytes.put(Long.reverseBytes(low), Long.BYTES);
            }
        }
    }

    ByteSink bytes() {
        return bytes;
    }

    int count() {
        return count;
    }

    int start(int index) {
        return offsets[index];
    }

    int end(int index) {
        return offsets[index + 1];
    }

    void clear() {
        bytes.clear();
        count = 0;
    }
}
