package dev.skein.storage.parquet.encoding;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;

/// DELTA_BINARY_PACKED: a first value, then blocks of bit-packed differences.
final class DeltaDecoder {
    private static final int MAX_BLOCK_VALUES = 1 << 24;

    private final Cursor input;
    private final int miniblocks;
    private final int miniblockValues;
    /// Differences that are not yet in an opened miniblock.
    private long unopened;
    private long value;
    private boolean atFirst;
    private long minDelta;
    private long widths;
    private int miniblock;
    private long packed;
    private int bits;
    private int index;
    private int size;

    DeltaDecoder(Cursor input) {
        this.input = input;
        long blockValues = input.readVarint();
        long parts = input.readVarint();
        long total = input.readVarint();
        require(
                parts > 0 && blockValues >= parts && blockValues <= MAX_BLOCK_VALUES && blockValues % (8 * parts) == 0,
                "a delta-encoded page has an invalid block size");
        require(total >= 0 && total <= Integer.MAX_VALUE, "a delta-encoded page has an invalid count");
        miniblocks = (int) parts;
        miniblockValues = (int) (blockValues / parts);
        miniblock = miniblocks;
        atFirst = total > 0;
        unopened = Math.max(0, total - 1);
        value = input.readZigzag();
    }

    /// Moves `input` over a whole encoded sequence, and returns a decoder for that sequence.
    static DeltaDecoder take(Cursor input) {
        Cursor copy = new Cursor(input.position(), input.remaining());
        DeltaDecoder walker = new DeltaDecoder(input);
        while (walker.unopened > 0) {
            walker.openMiniblock();
        }
        return new DeltaDecoder(copy);
    }

    long next() {
        if (atFirst) {
            atFirst = false;
            return value;
        }
        if (index == size) {
            openMiniblock();
        }
        value += minDelta + BitUnpacker.get(packed, index++, bits);
        return value;
    }

    /// Writes `count` values of `width` bytes.
    void read(long target, int width, int count) {
        int done = 0;
        while (done < count) {
            Lanes.put(target + (long) done * width, width, next());
            done++;
            int step = Math.min(size - index, count - done);
            readMiniblock(target + (long) done * width, width, step);
            done += step;
        }
    }

    private void readMiniblock(long target, int width, int count) {
        long sum = value;
        for (int i = 0; i < count; i++) {
            sum += minDelta + BitUnpacker.get(packed, (long) index + i, bits);
            if (width == Long.BYTES) {
                Memory.putLong(target + 8L * i, sum);
            } else {
                Memory.putInt(target + 4L * i, (int) sum);
            }
        }
        value = sum;
        index += count;
    }

    private void openMiniblock() {
        require(unopened > 0, "a delta-encoded page has too few values");
        if (miniblock == miniblocks) {
            minDelta = input.readZigzag();
            widths = input.take(miniblocks);
            miniblock = 0;
        }
        bits = Memory.getByte(widths + miniblock++) & 0xFF;
        require(bits <= Long.SIZE, "a delta is wider than 64 bits");
        size = (int) Math.min(unopened, miniblockValues);
        long needed = Math.ceilDiv((long) size * bits, Byte.SIZE);
        long padded = (long) miniblockValues * bits / Byte.SIZE;
        packed = input.take(Math.max(needed, Math.min(padded, input.remaining())));
        unopened -= size;
        index = 0;
    }
}
