package dev.skein.operators.aggregate;

import java.util.Arrays;

/// Numbers distinct longs from 0 in the order in which they are first seen: by an array that small keys index
/// directly, or by open addressing.
final class IdMap {
    /// Unlike the multiplier that partitions rows, so that the keys of one partition still spread.
    private static final long MULTIPLIER = 0xD6E8FEB86659FD93L;

    private static final int MIN_HASH_BITS = 13;
    private static final int CACHED_SLOTS = 1 << 16;

    /// An id plus one, or 0 if free. Only the first `1 << bits` are in use, and the rest are free.
    private int[] slots = {};

    private int bits;
    private boolean direct = true;
    private long[] keys = {};
    private int size;
    private boolean newKeysAreCommon;
    /// Keeps the loads of [#prefetch] from being optimised away.
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    int size() {
        return size;
    }

    boolean isDirect() {
        return direct;
    }

    long heapBytes() {
        return (4L << bits) + 8L * size;
    }

    /// Forgets all keys. From now on they have at most `keyBits` bits.
    void resetDirect(int keyBits) {
        reset(true, keyBits);
    }

    /// Forgets all keys, and makes room for `expected` of any value.
    void resetHashed(int expected) {
        reset(false, hashBits(expected));
    }

    private static int hashBits(int count) {
        return Math.max(MIN_HASH_BITS, 64 - Long.numberOfLeadingZeros(3L * count));
    }

    private void reset(boolean newDirect, int newBits) {
        if (slots.length < 1 << newBits) {
            slots = new int[1 << newBits];
        } else if (direct && size < (1 << bits) / 16) {
            for (int id = 0; id < size; id++) {
                slots[(int) keys[id]] = 0;
            }
        } else {
            Arrays.fill(slots, 0, 1 << bits, 0);
        }
        direct = newDirect;
        bits = newBits;
        size = 0;
    }

    /// Whether `count` more keys could make a hashed map grow.
    boolean isCrowded(int count) {
        return !direct && size + count > (1 << bits) / 2;
    }

    /// Writes each key's id, and the rows at which new keys first appear. Returns how many of those there are.
    int assign(long[] batch, int count, int[] ids, int[] newRows) {
        if (keys.length < size + count) {
            keys = Arrays.copyOf(keys, Math.max(size + count, 2 * keys.length));
        }
        if (isCrowded(count)) {
            grow(size + count);
        }
        int added;
        if (direct) {
            added = newKeysAreCommon
                    ? assignDirectBranchFree(batch, count, ids, newRows)
                    : assignDirect(batch, count, ids, newRows);
            for (int i = 0; i < added; i++) {
                keys[size + i] = batch[newRows[i]];
            }
        } else {
            if (1 << bits > CACHED_SLOTS) {
                prefetch(batch, count);
            }
            added = assignHashed(batch, count, ids, newRows);
        }
        newKeysAreCommon = added > count / 32;
        size += added;
        return added;
    }

    private int assignDirect(long[] batch, int count, int[] ids, int[] newRows) {
        int[] table = slots;
        int added = 0;
        for (int i = 0; i < count; i++) {
            int entry = table[(int) batch[i]];
            if (entry == 0) {
                newRows[added++] = i;
                entry = size + added;
                table[(int) batch[i]] = entry;
            }
            ids[i] = entry - 1;
        }
        return added;
    }

    private int assignDirectBranchFree(long[] batch, int count, int[] ids, int[] newRows) {
        int[] table = slots;
        int firstEntry = size + 1;
        int added = 0;
        for (int i = 0; i < count; i++) {
            int slot = (int) batch[i];
            int entry = table[slot];
            int isNew = (entry - 1) >> 31;
            entry |= (firstEntry + added) & isNew;
            table[slot] = entry;
            newRows[added] = i;
            added -= isNew;
            ids[i] = entry - 1;
        }
        return added;
    }

    /// The JVM has no prefetch instruction, but independent loads overlap as well.
    private void prefetch(long[] batch, int count) {
        int[] table = slots;
        int shift = 64 - bits;
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += table[slotOf(batch[i], shift)];
        }
        prefetched += sum;
    }

    private int assignHashed(long[] batch, int count, int[] ids, int[] newRows) {
        int[] table = slots;
        long[] known = keys;
        int shift = 64 - bits;
        int mask = (1 << bits) - 1;
        int added = 0;
        for (int i = 0; i < count; i++) {
            long key = batch[i];
            int slot = slotOf(key, shift);
            int entry = table[slot];
            while (entry != 0 && known[entry - 1] != key) {
                slot = (slot + 1) & mask;
                entry = table[slot];
            }
            if (entry == 0) {
                known[size + added] = key;
                newRows[added++] = i;
                entry = size + added;
                table[slot] = entry;
            }
            ids[i] = entry - 1;
        }
        return added;
    }

    private void grow(int expected) {
        int count = size;
        resetHashed(expected);
        int mask = (1 << bits) - 1;
        for (int id = 0; id < count; id++) {
            int slot = slotOf(keys[id], 64 - bits);
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = id + 1;
        }
        size = count;
    }

    private static int slotOf(long key, int shift) {
        long product = key * MULTIPLIER;
        return (int) (((product ^ (product >>> 32)) * MULTIPLIER) >>> shift);
    }
}
