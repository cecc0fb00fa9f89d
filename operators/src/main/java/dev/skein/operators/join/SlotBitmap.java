package dev.skein.operators.join;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.vector.LongVector;
import dev.skein.exchange.spool.ColumnShape;

/// A bit for each slot. A key's word is its value, if the keys are integers that lie close together, or else its hash;
/// its slot is `(word - bias) >>> shift`. Only in the first case is the bitmap [#exact].
///
/// Each 64-bit entry holds 32 slots' bits and, in its upper half, the rank of its first occupied slot.
record SlotBitmap(long address, boolean exact, long bias, int shift, long slotCount) {
    static final int ENTRY_SHIFT = 5;

    private static final long ALWAYS_EXACT_SLOTS = 1 << 20;
    private static final long EXACT_SLOTS_PER_ROW = 256;
    private static final long MAX_EXACT_SLOTS = 1L << 30;
    private static final int MIN_HASH_BITS = 12;
    /// At least 16 slots a row: one absent key in 16 then finds an occupied slot.
    private static final int SPARE_HASH_BITS = 4;
    /// A table that stays in the CPU's cache with them has 256 slots a row.
    private static final int CACHED_HASH_BITS = 19;

    /// For one key column. The entries are not cleared.
    static SlotBitmap allocate(Type type, ColumnShape key, long rows, MemoryAccount account) {
        long span = key.max() - key.min();
        long exactLimit = Math.min(MAX_EXACT_SLOTS, ALWAYS_EXACT_SLOTS + EXACT_SLOTS_PER_ROW * rows);
        // With a margin, the slots usually cover a probe's bounds, and its keys then need no range check.
        long margin = span / 32 + 32;
        return type.layout() == Layout.LONG && span >= 0 && span < exactLimit
                ? allocate(true, key.min() - margin, 0, span + 2 * margin, account)
                : allocateHashed(rows, account);
    }

    static SlotBitmap allocateHashed(long rows, MemoryAccount account) {
        int needed = 64 - Long.numberOfLeadingZeros(rows - 1) + SPARE_HASH_BITS;
        int bits =
                Math.clamp(Math.max(needed, Math.min(needed + SPARE_HASH_BITS, CACHED_HASH_BITS)), MIN_HASH_BITS, 32);
        return allocate(false, 0, 64 - bits, 1L << bits, account);
    }

    private static SlotBitmap allocate(boolean exact, long bias, int shift, long slots, MemoryAccount account) {
        return new SlotBitmap(account.allocate(8 * entryCount(slots)).address(), exact, bias, shift, slots);
    }

    /// After the real slots come one that stays empty, where keys out of range land, and the one for NULL keys.
    long nullSlot() {
        return slotCount + 1;
    }

    long entryCount() {
        return entryCount(slotCount);
    }

    private static long entryCount(long slots) {
        return ((slots + 1) >>> ENTRY_SHIFT) + 1;
    }

    long slotOf(long word) {
        return (word - bias) >>> shift;
    }

    void clear(long firstEntry, long endEntry) {
        Memory.clear(address + 8 * firstEntry, 8 * (endEntry - firstEntry));
    }

    /// No other thread may write the same entries.
    void set(long[] slots, int count) {
        for (int i = 0; i < count; i++) {
            long entry = entryAddress(address, slots[i]);
            Memory.putInt(entry, Memory.getInt(entry) | 1 << (int) slots[i]);
        }
    }

    void setAtomically(long[] slots, int count) {
        for (int i = 0; i < count; i++) {
            long entry = entryAddress(address, slots[i]);
            int bit = 1 << (int) slots[i];
            if ((Memory.getInt(entry) & bit) == 0) {
                Memory.setBits(entry, bit);
            }
        }
    }

    /// Numbers the occupied slots of some entries from `firstRank`, and returns how many there are.
    int rank(long firstEntry, long endEntry, int firstRank) {
        long from = address + 8 * firstEntry;
        int entries = (int) (endEntry - firstEntry);
        int rank = firstRank;
        for (int i = 0; i < entries; i++) {
            Memory.putInt(from + 8L * i + 4, rank);
            rank += Integer.bitCount(Memory.getInt(from + 8L * i));
        }
        return rank - firstRank;
    }

    /// The ranks of slots that are occupied.
    void ranks(long[] slots, int count, int[] ranks) {
        for (int i = 0; i < count; i++) {
            long entry = Memory.getLong(entryAddress(address, slots[i]));
            ranks[i] = (int) (entry >>> 32) + Integer.bitCount((int) entry << ~(int) slots[i]) - 1;
        }
    }

    /// Writes the rows whose key has an occupied slot, and returns how many there are.
    int select(LongVector words, int count, int[] rows) {
        return covers(words)
                ? selectCovered(address, (int) bias, words.values(), count, rows)
                : select(address, bias, shift, slotCount, words.values(), count, rows);
    }

    private boolean covers(LongVector words) {
        return exact
                && words.nulls() == null
                && Long.compareUnsigned(words.min() - bias, words.max() - bias) <= 0
                && Long.compareUnsigned(words.max() - bias, slotCount) < 0;
    }

    private static int selectCovered(long entries, int bias, long[] words, int count, int[] rows) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int slot = (int) words[i] - bias;
            rows[found] = i;
            found += (Memory.getInt(Lanes.at(entries, 8, slot >>> ENTRY_SHIFT)) >>> slot) & 1;
        }
        return found;
    }

    private static int select(long entries, long bias, int shift, long limit, long[] words, int count, int[] rows) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            long slot = clamp((words[i] - bias) >>> shift, limit);
            rows[found] = i;
            found += (Memory.getInt(entryAddress(entries, slot)) >>> (int) slot) & 1;
        }
        return found;
    }

    /// As [#select], and also writes those slots' ranks.
    int find(LongVector words, int count, int[] rows, int[] ranks) {
        long entries = address;
        long[] values = words.values();
        int found = 0;
        for (int i = 0; i < count; i++) {
            long slot = clamp((values[i] - bias) >>> shift, slotCount);
            long entry = Memory.getLong(entryAddress(entries, slot));
            int bitsUpToSlot = (int) entry << ~(int) slot;
            rows[found] = i;
            ranks[found] = (int) (entry >>> 32) + Integer.bitCount(bitsUpToSlot) - 1;
            found += bitsUpToSlot >>> 31;
        }
        return found;
    }

    /// The lesser of two unsigned numbers, of which `limit` is below 2^63, without a branch.
    private static long clamp(long slot, long limit) {
        long excess = slot - limit;
        return limit + (excess & ((excess & ~slot) >> 63));
    }

    private static long entryAddress(long entries, long slot) {
        return Lanes.at(entries, 8, (int) (slot >>> ENTRY_SHIFT));
    }
}
