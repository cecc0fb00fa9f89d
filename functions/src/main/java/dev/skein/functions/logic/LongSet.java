package dev.skein.functions.logic;

import java.util.Arrays;

/// A fixed set of integers of up to 128 bits. It is sparse, so that most misses end at the first slot.
public final class LongSet {
    private final long[] highs;
    private final long[] lows;

    /// 1 more than an index into the values, or 0.
    private final int[] slots;

    LongSet(long[] values) {
        this(Arrays.stream(values).map(value -> value >> 63).toArray(), values);
    }

    LongSet(long[] highs, long[] lows) {
        this.highs = highs;
        this.lows = lows;
        slots = new int[capacity(lows.length)];
        for (int i = 0; i < lows.length; i++) {
            slots[probe(highs[i], lows[i])] = i + 1;
        }
    }

    static int capacity(int values) {
        return Integer.highestOneBit(Math.max(values, 32)) << 3;
    }

    static long mix(long hash, long word) {
        long product = (hash ^ word) * 0x9E37_79B9_7F4A_7C15L;
        return product ^ (product >>> 32);
    }

    boolean contains(long high, long low) {
        return slots[probe(high, low)] != 0;
    }

    private int probe(long high, long low) {
        int mask = slots.length - 1;
        int slot = (int) mix(mix(0, low), high) & mask;
        while (slots[slot] != 0 && (lows[slots[slot] - 1] != low || highs[slots[slot] - 1] != high)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
