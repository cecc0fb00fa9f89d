package dev.skein.storage.statistics;

import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.WideVector;
import java.util.zip.CRC32C;

/// Estimates a table's distinct values from in how many of a few whole blocks each value occurs (the Chao2 estimator,
/// for sampling without replacement). Values that never recur in another block are unique or clustered, and their
/// number grows with the table; the more recur, the fewer are still unseen. Only the values with the smallest hashes
/// are followed, which are the same ones in every block.
final class DistinctCounter {
    private static final int SLOTS = 1 << 14;
    private static final long EMPTY = 0;

    private final CRC32C checksum = new CRC32C();
    private long[] hashes = new long[SLOTS];
    /// A bit for each block in which the value occurs.
    private int[] seenIn = new int[SLOTS];
    private int size;
    /// A value is followed if its hash has this many leading zeros.
    private int level;
    private int blocks;
    private long rows;
    private long present;

    /// At most 32 times.
    void startBlock() {
        blocks++;
    }

    void add(Vector vector, int count) {
        rows += count;
        for (int row = 0; row < count; row++) {
            if (!vector.isNull(row)) {
                present++;
                long hash = mix(key(vector, row)) | 1;
                if (Long.numberOfLeadingZeros(hash) >= level) {
                    follow(hash, 1 << (blocks - 1));
                }
            }
        }
    }

    /// Above 0, since other blocks may have values where these had none.
    double presentFraction() {
        return Math.max(0.5, (double) present) / rows;
    }

    double estimate(long tableRows) {
        double once = 0;
        double twice = 0;
        for (int occurrences : seenIn) {
            once += Integer.bitCount(occurrences) == 1 ? 1 : 0;
            twice += Integer.bitCount(occurrences) == 2 ? 1 : 0;
        }
        double unseen = 0;
        if (rows < tableRows && once > 0) {
            double odds = (double) rows / (tableRows - rows);
            unseen = once * once / (2 * twice * blocks / Math.max(1, blocks - 1) + once * odds);
        }
        return Math.scalb(size + unseen, level);
    }

    private void follow(long hash, int occurrences) {
        int slot = (int) (hash >>> 1) & (SLOTS - 1);
        while (hashes[slot] != hash && hashes[slot] != EMPTY) {
            slot = (slot + 1) & (SLOTS - 1);
        }
        seenIn[slot] |= occurrences;
        if (hashes[slot] == EMPTY) {
            hashes[slot] = hash;
            if (++size > SLOTS / 2) {
                halve();
            }
        }
    }

    private void halve() {
        long[] oldHashes = hashes;
        int[] oldSeenIn = seenIn;
        hashes = new long[SLOTS];
        seenIn = new int[SLOTS];
        size = 0;
        level++;
        for (int slot = 0; slot < SLOTS; slot++) {
            if (oldHashes[slot] != EMPTY && Long.numberOfLeadingZeros(oldHashes[slot]) >= level) {
                follow(oldHashes[slot], oldSeenIn[slot]);
            }
        }
    }

    private long key(Vector vector, int row) {
        return switch (vector) {
            case LongVector longs -> longs.values()[row];
            case DoubleVector doubles -> Double.doubleToLongBits(doubles.values()[row] + 0.0);
            case WideVector wides -> wides.low()[row] + 31 * (wides.high()[row] - (wides.low()[row] >> 63));
            case BytesVector bytes -> key(bytes, row);
            case DictionaryVector coded -> key(coded.dictionary().entries(), coded.codes()[row]);
        };
    }

    private long key(BytesVector bytes, int row) {
        checksum.reset();
        checksum.update(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
        return checksum.getValue() | (long) bytes.lengths()[row] << 32;
    }

    private static long mix(long key) {
        long bits = (key + 1) * 0x9E37_79B9_7F4A_7C15L;
        bits = (bits ^ (bits >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
        return (bits ^ (bits >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
    }
}
