package dev.skein.storage.parquet.write;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Finds the distinct values of a column chunk by their bytes.
final class DictionaryEncoder {
    private static final int LEAST_USES_PER_ENTRY = 5;
    /// Values that were chosen to collide are written plain, instead of taking quadratic time.
    private static final int MAX_PROBES = 256;

    private final ByteSink entries = new ByteSink();
    private final int[] codes;
    private int size;

    private DictionaryEncoder(int count) {
        codes = new int[count];
    }

    /// Null if the values repeat too little to gain from a dictionary.
    static @Nullable DictionaryEncoder encode(PlainValues values) {
        DictionaryEncoder encoder = new DictionaryEncoder(values.count());
        int maxSize = values.count() / LEAST_USES_PER_ENTRY;
        return maxSize > 0 && encoder.assignCodes(values, maxSize) ? encoder : null;
    }

    ByteSink entries() {
        return entries;
    }

    int size() {
        return size;
    }

    void writeCodes(ByteSink page) {
        int bits = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(size - 1));
        page.put(bits, 1);
        page.putHybrid(codes, codes.length, bits);
    }

    private boolean assignCodes(PlainValues values, int maxSize) {
        byte[] bytes = values.bytes().array();
        int[] firstUses = new int[4 * Integer.highestOneBit(maxSize)];
        Arrays.fill(firstUses, -1);
        int mask = firstUses.length - 1;
        for (int i = 0; i < codes.length; i++) {
            int start = values.start(i);
            int end = values.end(i);
            int slot = hash(bytes, start, end) & mask;
            int probes = 0;
            while (firstUses[slot] >= 0
                    && !Arrays.equals(
                            bytes, start, end, bytes, values.start(firstUses[slot]), values.end(firstUses[slot]))) {
                if (++probes > MAX_PROBES) {
                    return false;
                }
                slot = (slot + 1) & mask;
            }
            if (firstUses[slot] >= 0) {
                codes[i] = codes[firstUses[slot]];
            } else if (size == maxSize) {
                return false;
            } else {
                firstUses[slot] = i;
                codes[i] = size++;
                entries.put(bytes, start, end - start);
            }
        }
        return true;
    }

    private static int hash(byte[] bytes, int start, int end) {
        long hash = 0;
        for (int i = start; i < end; i++) {
            hash = (hash + bytes[i]) * 0x9E37_79B9_7F4A_7C15L;
        }
        return (int) (hash >>> 40);
    }
}
