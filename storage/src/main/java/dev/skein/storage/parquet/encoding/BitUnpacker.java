package dev.skein.storage.parquet.encoding;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;

/// Spreads bit-packed numbers into lanes. Narrow ones move a word at a time: each step halves the fields of a word and
/// shifts the upper halves to the middle of the room that they have.
final class BitUnpacker {
    private static final int GROUP = 8;

    private BitUnpacker() {}

    /// The number at `index`, for any width up to 64 bits.
    static long get(long source, long index, int bits) {
        long bit = index * bits;
        long address = source + (bit >>> 3);
        int shift = (int) bit & 7;
        long word = Memory.getLong(address) >>> shift;
        if (shift + bits > Long.SIZE) {
            word |= Memory.getLong(address + Long.BYTES) << -shift;
        }
        return bits == Long.SIZE ? word : word & ((1L << bits) - 1);
    }

    /// Unpacks at most a block's rows from `index` on, and tells whether all are below `limit`, which fits in a lane.
    static boolean unpack(long source, long index, int bits, int count, long target, int width, int limit) {
        if (width > 2 || bits >= Byte.SIZE * width) {
            return unpackEach(source, index, bits, count, target, width, limit);
        }
        int head = (int) Math.min(count, -index & (GROUP - 1));
        int groups = (count - head) / GROUP;
        int done = head + groups * GROUP;
        long from = source + (index + head) / GROUP * bits;
        long to = target + (long) head * width;
        boolean valid =
                width == 1 ? unpackBytes(from, bits, groups, to, limit) : unpackShorts(from, bits, groups, to, limit);
        if (head == 0 && done == count) {
            return valid;
        }
        return valid
                && unpackEach(source, index, bits, head, target, width, limit)
                && unpackEach(source, index + done, bits, count - done, target + (long) done * width, width, limit);
    }

    private static boolean unpackEach(long source, long index, int bits, int count, long target, int width, int limit) {
        long room = 0;
        for (int i = 0; i < count; i++) {
            long value = get(source, index + i, bits);
            room |= limit - 1 - value;
            Lanes.put(target + (long) i * width, width, value);
        }
        return room >= 0;
    }

    private static boolean unpackBytes(long source, int bits, int groups, long target, int limit) {
        long fours = (1L << (4 * bits)) - 1;
        long twos = ((1L << (2 * bits)) - 1) * 0x0000_0001_0000_0001L;
        long ones = ((1L << bits) - 1) * 0x0001_0001_0001_0001L;
        long reachLimit = (0x80 - limit) * 0x0101_0101_0101_0101L;
        long reached = 0;
        int offset = 0;
        for (int group = 0; group < groups; group++) {
            long word = Memory.getLong(Lanes.at(source, 1, offset));
            word = (word & fours) | ((word >>> (4 * bits)) & fours) << 32;
            word = (word & twos) | ((word >>> (2 * bits)) & twos) << 16;
            word = (word & ones) | ((word >>> bits) & ones) << 8;
            reached |= word + reachLimit;
            Memory.putLong(Lanes.at(target, 8, group), word);
            offset += bits;
        }
        return (reached & 0x8080_8080_8080_8080L) == 0;
    }

    private static boolean unpackShorts(long source, int bits, int groups, long target, int limit) {
        long twos = (1L << (2 * bits)) - 1;
        long ones = ((1L << bits) - 1) * 0x0000_0001_0000_0001L;
        long reachLimit = (0x8000 - limit) * 0x0001_0001_0001_0001L;
        long reached = 0;
        int bit = 0;
        for (int half = 0; half < 2 * groups; half++) {
            long word = Memory.getLong(Lanes.at(source, 1, bit >>> 3)) >>> (bit & 7);
            word = (word & twos) | ((word >>> (2 * bits)) & twos) << 32;
            word = (word & ones) | ((word >>> bits) & ones) << 16;
            reached |= word + reachLimit;
            Memory.putLong(Lanes.at(target, 8, half), word);
            bit += 4 * bits;
        }
        return (reached & 0x8000_8000_8000_8000L) == 0;
    }
}
