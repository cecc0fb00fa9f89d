package dev.skein.storage.parquet.write;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;

/// The footer's statistics of one column chunk, found from its encoded values.
final class ChunkStatistics {
    private static final int LONGEST_BOUND = 256;

    private final Type type;
    private final PlainValues values;
    private final ByteBuffer bytes;
    private final int prefix;

    private ChunkStatistics(Type type, PlainValues values) {
        this.type = type;
        this.values = values;
        this.bytes = ByteBuffer.wrap(values.bytes().array()).order(ByteOrder.LITTLE_ENDIAN);
        this.prefix = type.layout() == Layout.BYTES ? Integer.BYTES : 0;
    }

    static Statistics of(Type type, PlainValues values, int rows) {
        Statistics statistics = new Statistics().setNull_count((long) rows - values.count());
        if (values.count() > 0 && !type.equals(Type.INTERVAL)) {
            new ChunkStatistics(type, values).addBounds(statistics);
        }
        return statistics;
    }

    /// A chunk with a NaN gets no bounds, because readers disagree on what they would mean.
    private void addBounds(Statistics statistics) {
        int least = 0;
        int greatest = 0;
        int nans = 0;
        for (int i = 0; i < values.count(); i++) {
            least = compare(i, least) < 0 ? i : least;
            greatest = compare(i, greatest) > 0 ? i : greatest;
            nans += type.isFloating() && Double.isNaN(real(i)) ? 1 : 0;
        }
        if (type.isFloating()) {
            statistics.setNan_count(nans);
        }
        if (nans == 0 && Math.max(length(least), length(greatest)) <= LONGEST_BOUND) {
            statistics.setMin_value(bound(least, (byte) 0x80)).setIs_min_value_exact(true);
            statistics.setMax_value(bound(greatest, (byte) 0)).setIs_max_value_exact(true);
        }
    }

    /// The format wants a zero written as -0.0 for a minimum and +0.0 for a maximum.
    private byte[] bound(int index, byte signOfZero) {
        byte[] bound = Arrays.copyOfRange(bytes.array(), values.start(index) + prefix, values.end(index));
        if (type.isFloating() && real(index) == 0) {
            bound[bound.length - 1] = signOfZero;
        }
        return bound;
    }

    private int compare(int left, int right) {
        int a = values.start(left);
        int b = values.start(right);
        if (type.isFloating()) {
            return Double.compare(real(left), real(right));
        }
        if (prefix > 0 || length(left) > Long.BYTES) {
            int signs = prefix > 0 ? 0 : Byte.compare(bytes.get(a), bytes.get(b));
            byte[] array = bytes.array();
            return signs != 0
                    ? signs
                    : Arrays.compareUnsigned(array, a + prefix, values.end(left), array, b + prefix, values.end(right));
        }
        return switch (type.kind()) {
            case BOOLEAN -> Byte.compare(bytes.get(a), bytes.get(b));
            case UINTEGER -> Integer.compareUnsigned(bytes.getInt(a), bytes.getInt(b));
            case UBIGINT -> Long.compareUnsigned(bytes.getLong(a), bytes.getLong(b));
            default ->
                length(left) == Integer.BYTES
                        ? Integer.compare(bytes.getInt(a), bytes.getInt(b))
                        : Long.compare(bytes.getLong(a), bytes.getLong(b));
        };
    }

    private double real(int index) {
        int start = values.start(index);
        return length(index) == Float.BYTES ? bytes.getFloat(start) : bytes.getDouble(start);
    }

    private int length(int index) {
        return values.end(index) - values.start(index);
    }
}
