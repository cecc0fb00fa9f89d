package dev.skein.operators.join;

import dev.skein.core.memory.Memory;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.exchange.spool.ColumnShape;

/// A bit for each slot. A key's word is its value, if the keys are integers that lie close together, or else its hash;
/// its slot is `(word - bias) >>> shift`. Only in the first case is the bitmap [#exact].
///
/// Each 64-bit entry holds 32 slots' bits and, in its upper half, the rank of its first occupied slot.
record SlotBitmap(long address, boolean exact, long bias, int shift, long slotCount) {
    static final int ENTRY_SHIFT = 5;

    private static final long ALWAYS_EXACT_SLOTS = 1 << 20;
    private static final long EXACT_SLOTS_PER_ROW = 128;
    private static final long MAX_SLOTS = 1L << 32;
    private static final int MIN_HASH_BITS = 15;
    /// At least 16 slots a row: one absent key in 16 then finds an occupied slot.
    private static final int SPARE_HASH_BITS = 4;

    /// For one key column. The entries are not cleared.
    static SlotBitmap allocate(Type type, ColumnShape key, int rows, MemoryAccount account) {
        long span = key.max() - key.min();
        long exactLimit = Math.min(MAX_SLOTS, ALWAYS_EXACT_SLOTS + EXACT_SLOTS_PER_ROW * rows);
        return type.layout() == Layout.LONG && span >= 0 && span < exactLimit
                ? allocate(true, key.min(), 0, span + 1, account)
                : allocateHashed(rows, account);
    }

    static SlotBitmap allocateHashed(int rows, MemoryAccount account) {
        int bits = Math.clamp(64L - Long.numberOfLeadingZeros(rows - 1L) + SPARE_HASH_BITS, MIN_HASH_BITS, 32);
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

    /// Writes the rows whose word has an occupied slot, and returns how many there are.
    int select(long[] words, int count, int[] rows) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            long slot = (words[i] - bias) >>> shift;
            slot = Long.compareUnsigned(slot, slotCount) < 0 ? slot : slotCount;
            rows[found] = i;
            found += Memory.getInt(entryAddress(address, slot)) >>> (int) slot & 1;
        }
        return found;
    }

    /// As [#select], and also writes those slots' ranks.
    int find(long[] words, int count, int[] rows, int[] ranks) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            long slot = (words[i] - bias) >>> shift;
            slot = Long.compareUnsigned(slot, slotCount) < 0 ? slot : slotCount;
            long entry = Memory.getLong(entryAddress(address, slot));
            int bitsUpToSlot = (int) entry << ~(int) slot;
            rows[found] = i;
            ranks[found] = (int) (entry >>> 32) + Integer.bitCount(bitsUpToSlot) - 1;
            found += bitsUpToSlot >>> 31;
        }
        return found;
    }

    private static long entryAddress(long address, long slot) {
        return address + (slot >>> ENTRY_SHIFT << 3);
    }
}
