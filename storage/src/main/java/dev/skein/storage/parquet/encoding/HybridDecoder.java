package dev.skein.storage.parquet.encoding;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;

/// The mixture of repeated and bit-packed runs that holds dictionary codes, definition levels and booleans.
public final class HybridDecoder {
    private static final long REPEATED = 0;
    private static final String OUT_OF_RANGE = "a dictionary code or definition level is out of range";

    private final Cursor input;
    private final int bits;
    private final int limit;
    private long left;
    /// The address of the current run's bits, or [#REPEATED].
    private long packed;
    private long index;
    private long repeated;

    /// Every number that is read must be below `limit`.
    public HybridDecoder(Cursor input, int bits, int limit) {
        require(bits <= Integer.SIZE, "dictionary codes are wider than 32 bits");
        this.input = input;
        this.bits = bits;
        this.limit = limit;
    }

    /// Moves over the next `count` numbers if they are all `value` and held in repeated runs; otherwise over as many as
    /// are. Returns how many that was.
    public int skipRepeats(int value, int count) {
        int done = 0;
        while (done < count) {
            int step = available(count - done);
            if (packed != REPEATED || repeated != value) {
                break;
            }
            left -= step;
            done += step;
        }
        return done;
    }

    public void skip(int count) {
        for (int done = 0; done < count; ) {
            int step = available(count - done);
            left -= step;
            index += step;
            done += step;
        }
    }

    /// Writes `count` lanes of `width` bytes, which must be able to hold the limit.
    public void read(long target, int width, int count) {
        for (int done = 0; done < count; ) {
            int step = available(count - done);
            long to = target + (long) done * width;
            if (packed == REPEATED) {
                require(repeated < limit, OUT_OF_RANGE);
                fill(to, width, step, repeated);
            } else {
                require(BitUnpacker.unpack(packed, index, bits, step, to, width, limit), OUT_OF_RANGE);
            }
            left -= step;
            index += step;
            done += step;
        }
    }

    /// How many of the next `wanted` numbers are in the current run, which is never empty afterwards.
    private int available(int wanted) {
        while (left == 0) {
            long header = input.readVarint();
            require(header >>> Integer.SIZE == 0, "a run is too long");
            long length = header >>> 1;
            index = 0;
            if ((header & 1) == 0) {
                int bytes = Math.ceilDiv(bits, Byte.SIZE);
                repeated = Memory.getLong(input.take(bytes)) & ((1L << (Byte.SIZE * bytes)) - 1);
                packed = REPEATED;
                left = length;
            } else {
                // Some writers leave out the padding of the last run.
                long bytes = Math.min(length * bits, input.remaining());
                packed = input.take(bytes);
                left = bytes == length * bits ? length * Byte.SIZE : bytes * Byte.SIZE / bits;
            }
        }
        return (int) Math.min(left, wanted);
    }

    private static void fill(long target, int width, int count, long value) {
        long word =
                value * (width == 1 ? 0x0101_0101_0101_0101L : width == 2 ? 0x0001_0001_0001_0001L : 0x1_0000_0001L);
        int bytes = count * width;
        if (bytes < Long.BYTES) {
            for (int done = 0; done < bytes; done += width) {
                Lanes.put(target + done, width, value);
            }
            return;
        }
        for (int done = 0; done < bytes - Long.BYTES; done += Long.BYTES) {
            Memory.putLong(target + done, word);
        }
        Memory.putLong(target + bytes - Long.BYTES, word);
    }
}
