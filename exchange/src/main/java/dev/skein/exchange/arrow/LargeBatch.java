package dev.skein.exchange.arrow;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import java.util.List;

/// Joins batches of narrow rows before they are encoded, since each message costs both ends of a connection a fixed
/// time. It is only for an [ArrowEncoder]: no operator takes a batch this long. Confined to one thread.
public final class LargeBatch implements Batch {
    private static final int TARGET_BYTES = 512 << 10;
    private static final int MAX_BATCHES = 16;
    private static final int ASSUMED_TEXT_BYTES = 24;

    private final List<Type> types;
    private final int capacity;
    private final VectorBuffer[] buffers;
    private final Vector[] vectors;
    private final VectorBuffer scratch = new VectorBuffer();
    private int rowCount;
    private long textBytes;

    public LargeBatch(List<Type> types) {
        long rowBytes = Math.max(1, types.stream().mapToLong(LargeBatch::width).sum());
        this.types = types;
        this.capacity = MAX_ROWS * Math.clamp(TARGET_BYTES / (rowBytes * MAX_ROWS), 1, MAX_BATCHES);
        this.buffers = VectorBuffer.array(types.size());
        this.vectors = new Vector[types.size()];
    }

    private static int width(Type type) {
        if (type.layout() == Layout.BYTES) {
            return ASSUMED_TEXT_BYTES;
        }
        return type.isDecimal() || type.layout() == Layout.WIDE ? 2 * Long.BYTES : Long.BYTES;
    }

    /// Whether the rows are narrow enough for joining to pay for its copy.
    public boolean pays() {
        return capacity > MAX_ROWS;
    }

    public boolean isFull() {
        return rowCount + MAX_ROWS > capacity || textBytes > TARGET_BYTES;
    }

    public void clear() {
        rowCount = 0;
        textBytes = 0;
    }

    /// It must not be full.
    public void append(Batch batch) {
        int count = batch.rowCount();
        for (int column = 0; column < vectors.length; column++) {
            if (rowCount == 0) {
                vectors[column] = create(types.get(column).layout(), buffers[column]);
            }
            if (types.get(column).kind() != Type.Kind.NULL) {
                append(batch.column(column), count, vectors[column]);
            }
        }
        rowCount += count;
    }

    private Vector create(Layout layout, VectorBuffer buffer) {
        return switch (layout) {
            case LONG -> buffer.longs(capacity);
            case DOUBLE -> buffer.doubles(capacity);
            case WIDE -> buffer.wides(capacity);
            case BYTES -> buffer.bytes(capacity);
        };
    }

    private void append(Vector source, int count, Vector target) {
        switch (target) {
            case LongVector longs ->
                System.arraycopy(((LongVector) source).values(), 0, longs.values(), rowCount, count);
            case DoubleVector doubles ->
                System.arraycopy(((DoubleVector) source).values(), 0, doubles.values(), rowCount, count);
            case WideVector wides -> {
                WideVector both = scratch.asWide(source, count);
                System.arraycopy(both.low(), 0, wides.low(), rowCount, count);
                System.arraycopy(both.high(), 0, wides.high(), rowCount, count);
            }
            default -> appendText(scratch.asBytes(source, count), count, (BytesVector) target);
        }
        if (source.nulls() instanceof boolean[] nulls) {
            boolean[] mask = target.nulls();
            System.arraycopy(nulls, 0, mask == null ? target.createNulls(capacity) : mask, rowCount, count);
        }
    }

    private void appendText(BytesVector source, int count, BytesVector target) {
        for (int row = 0; row < count; row++) {
            int length = source.isNull(row) ? 0 : source.lengths()[row];
            target.set(rowCount + row, source.data(), source.starts()[row], length);
            textBytes += length;
        }
    }

    @Override
    public int rowCount() {
        return rowCount;
    }

    @Override
    public Vector column(int column) {
        return vectors[column];
    }
}
