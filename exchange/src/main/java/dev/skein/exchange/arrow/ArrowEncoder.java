package dev.skein.exchange.arrow;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.memory.Memory;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import dev.skein.core.vector.Words;
import dev.skein.functions.cast.ValueText;
import dev.skein.functions.nested.ElementCursor;
import dev.skein.functions.nested.Elements;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/// Copies batches straight into Arrow buffers, a column at a time. Confined to one thread.
public final class ArrowEncoder {
    private static final int MAX_ELEMENTS = 1 << 27;
    private static final int SHORT_TEXT_BYTES = 64;
    private static final int MAX_STAGED_BYTES = 4 << 20;

    private final List<Type> types;
    private final BufferAllocator allocator;
    private final VectorBuffer scratch = new VectorBuffer();
    private final List<ArrowBuf> buffers = new ArrayList<>();

    // Filling an array and copying it out is quicker than a checked write for each value.
    private byte[] stagedBytes = {};
    private int[] stagedInts = {};
    private long[] stagedLongs = {};

    public ArrowEncoder(List<Type> types, BufferAllocator allocator) {
        this.types = types;
        this.allocator = allocator;
    }

    /// The caller closes the result, which shares no memory with `batch`.
    public ArrowRecordBatch encode(Batch batch) {
        int count = batch.rowCount();
        List<ArrowFieldNode> nodes = new ArrayList<>();
        try {
            for (int column = 0; column < types.size(); column++) {
                column(types.get(column), batch.column(column), count, nodes);
            }
            return new ArrowRecordBatch(count, nodes, List.copyOf(buffers));
        } finally {
            buffers.forEach(ArrowBuf::close);
            buffers.clear();
        }
    }

    private void column(Type type, Vector vector, int count, List<ArrowFieldNode> nodes) {
        if (type.kind() == Type.Kind.NULL) {
            nodes.add(new ArrowFieldNode(count, count));
            return;
        }
        nodes.add(new ArrowFieldNode(count, validity(vector, count)));
        if (type.kind() == Type.Kind.STRUCT) {
            BytesVector structs = new VectorBuffer().asBytes(vector, count);
            for (int field = 0; field < type.children().size(); field++) {
                Type member = type.member(field);
                column(member, new Elements(member.layout()).field(structs, field, count), count, nodes);
            }
        } else if (type.isNested()) {
            lists(type.element(), vector, count, nodes);
        } else {
            values(type, vector, count);
        }
    }

    private void lists(Type element, Vector vector, int count, List<ArrowFieldNode> nodes) {
        var cursor = new ElementCursor(element.layout());
        long total = cursor.open(vector, count);
        if (total > MAX_ELEMENTS) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "One Arrow batch of lists holds over 2^27 elements");
        }
        long offsets = allocate(4L * (count + 1));
        int end = 0;
        Memory.putInt(offsets, 0);
        for (int row = 0; row < count; row++) {
            end += ElementCursor.length(cursor.lists(), row);
            Memory.putInt(offsets + 4L * (row + 1), end);
        }
        cursor.next(end);
        column(element, cursor.elements(), end, nodes);
    }

    private void uuids(Vector vector, int count) {
        BytesVector text = scratch.bytes(count);
        text.borrowNulls(vector.nulls());
        for (int row = 0; row < count; row++) {
            byte[] digits = ValueText.format(Type.UUID, vector.value(row)).getBytes(StandardCharsets.UTF_8);
            text.set(row, digits, 0, digits.length);
        }
        ranges(text, count);
    }

    /// Returns the number of NULLs. With none, Arrow needs no bitmap.
    private int validity(Vector vector, int count) {
        boolean[] nulls = vector.nulls();
        if (nulls == null) {
            allocate(0);
            return 0;
        }
        long address = allocate(Math.ceilDiv(count, 8));
        int present = 0;
        for (int first = 0; first < count; first += 8) {
            int bits = 0;
            for (int row = first; row < Math.min(count, first + 8); row++) {
                bits |= (nulls[row] ? 0 : 1) << (row - first);
            }
            Memory.putByte(address + first / 8, (byte) bits);
            present += Integer.bitCount(bits);
        }
        return count - present;
    }

    private void values(Type type, Vector vector, int count) {
        switch (type.kind()) {
            case NULL, LIST, STRUCT, MAP -> {}
            case UUID -> uuids(vector, count);
            case BOOLEAN -> booleans(longs(vector), count);
            case TINYINT, UTINYINT -> bytes(longs(vector), count);
            case SMALLINT, USMALLINT -> shorts(longs(vector), count);
            case INTEGER, UINTEGER, DATE -> ints(longs(vector), count);
            case BIGINT, TIME, TIMESTAMP, TIMESTAMPTZ -> Memory.write(allocate(8L * count), longs(vector), 0, count);
            case UBIGINT ->
                Memory.write(allocate(8L * count), scratch.asWide(vector, count).low(), 0, count);
            case HUGEINT, DECIMAL -> wides(vector, count);
            case FLOAT -> floats(((DoubleVector) vector).values(), count);
            case DOUBLE -> Memory.write(allocate(8L * count), ((DoubleVector) vector).values(), 0, count);
            case VARCHAR, BLOB, JSON -> ranges(scratch.asBytes(vector, count), count);
            case INTERVAL -> intervals(scratch.asWide(vector, count), count);
        }
    }

    private static long[] longs(Vector vector) {
        return ((LongVector) vector).values();
    }

    private void booleans(long[] values, int count) {
        long address = allocate(Math.ceilDiv(count, 8));
        for (int first = 0; first < count; first += 8) {
            long bits = 0;
            for (int row = first; row < Math.min(count, first + 8); row++) {
                bits |= (values[row] & 1) << (row - first);
            }
            Memory.putByte(address + first / 8, (byte) bits);
        }
    }

    private void bytes(long[] values, int count) {
        long address = allocate(count);
        for (int row = 0; row < count; row++) {
            Memory.putByte(address + row, (byte) values[row]);
        }
    }

    private void shorts(long[] values, int count) {
        long address = allocate(2L * count);
        for (int row = 0; row < count; row++) {
            Memory.putShort(address + 2L * row, (short) values[row]);
        }
    }

    private void ints(long[] values, int count) {
        int[] narrow = stagedInts(count);
        for (int row = 0; row < count; row++) {
            narrow[row] = (int) values[row];
        }
        Memory.write(allocate(4L * count), narrow, 0, count);
    }

    private void floats(double[] values, int count) {
        long address = allocate(4L * count);
        for (int row = 0; row < count; row++) {
            Memory.putInt(address + 4L * row, Float.floatToRawIntBits((float) values[row]));
        }
    }

    private void wides(Vector vector, int count) {
        if (stagedLongs.length < 2 * count) {
            stagedLongs = new long[2 * count];
        }
        long[] words = stagedLongs;
        long[] low = vector instanceof WideVector wide ? wide.low() : longs(vector);
        long[] high = vector instanceof WideVector wide ? wide.high() : null;
        for (int row = 0; row < count; row++) {
            words[2 * row] = low[row];
            words[2 * row + 1] = high == null ? low[row] >> 63 : high[row];
        }
        Memory.write(allocate(16L * count), words, 0, 2 * count);
    }

    private void intervals(WideVector vector, int count) {
        long address = allocate(16L * count);
        for (int row = 0; row < count; row++) {
            long micros = vector.isNull(row) ? 0 : vector.low()[row];
            if (micros > Long.MAX_VALUE / 1000 || micros < Long.MIN_VALUE / 1000) {
                throw new SkeinException(
                        ErrorCode.OVERFLOW, "An INTERVAL is too long for Arrow's nanoseconds. Cast it to VARCHAR");
            }
            Memory.putInt(address + 16L * row, (int) (vector.high()[row] >> 32));
            Memory.putInt(address + 16L * row + 4, (int) vector.high()[row]);
            Memory.putLong(address + 16L * row + 8, micros * 1000);
        }
    }

    /// Ranges that already lie end to end move in one copy.
    private void ranges(BytesVector vector, int count) {
        int[] starts = vector.starts();
        int[] lengths = vector.lengths();
        boolean[] nulls = vector.nulls();
        int[] ends = stagedInts(count + 1);
        int first = count == 0 ? 0 : starts[0];
        long total = 0;
        boolean adjacent = true;
        ends[0] = 0;
        for (int row = 0; row < count; row++) {
            int length = nulls != null && nulls[row] ? 0 : lengths[row];
            adjacent &= length == 0 || starts[row] == first + total;
            total += length;
            ends[row + 1] = (int) total;
        }
        if (total > Integer.MAX_VALUE) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "One Arrow batch of a text column holds over 2 GB");
        }
        Memory.write(allocate(4L * (count + 1)), ends, 0, count + 1);
        long target = allocate(total);
        if (adjacent) {
            Memory.write(target, vector.data(), first, (int) total);
        } else if (total <= (long) SHORT_TEXT_BYTES * count && total <= MAX_STAGED_BYTES) {
            Memory.write(target, compact(vector, ends, count), 0, (int) total);
        } else {
            for (int row = 0; row < count; row++) {
                Memory.write(target + ends[row], vector.data(), starts[row], ends[row + 1] - ends[row]);
            }
        }
    }

    /// Copies whole words, which padding allows. Each value overwrites the excess of the one before.
    private byte[] compact(BytesVector vector, int[] ends, int count) {
        if (stagedBytes.length < ends[count] + BytesVector.PADDING) {
            stagedBytes = new byte[2 * ends[count] + BytesVector.PADDING];
        }
        byte[] source = vector.data();
        byte[] target = stagedBytes;
        int[] starts = vector.starts();
        for (int row = 0; row < count; row++) {
            int from = starts[row];
            int to = ends[row];
            int length = ends[row + 1] - to;
            if (length <= 2 * Long.BYTES) {
                Words.set(target, to, Words.get(source, from));
                Words.set(target, to + Long.BYTES, Words.get(source, from + Long.BYTES));
            } else {
                System.arraycopy(source, from, target, to, length);
            }
        }
        return target;
    }

    private int[] stagedInts(int count) {
        if (stagedInts.length < count) {
            stagedInts = new int[count];
        }
        return stagedInts;
    }

    private long allocate(long bytes) {
        ArrowBuf buffer = allocator.buffer(bytes);
        buffers.add(buffer);
        return buffer.writerIndex(bytes).memoryAddress();
    }
}
