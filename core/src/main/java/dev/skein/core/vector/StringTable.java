package dev.skein.core.vector;

import java.util.Arrays;

/// Numbers distinct byte strings from 0, in the order in which they are first seen.
public final class StringTable {
    private static final int CACHED_SLOTS = 1 << 14;
    private static final int SPARSE = 16;

    private final VectorBuffer storage = new VectorBuffer();
    private BytesVector heap = storage.bytes(0);
    /// String `id` runs from `offsets[id]` to `offsets[id + 1]`.
    private int[] offsets = new int[17];
    /// The high half of the hash and `id + 1`, or 0 if free.
    private long[] slots = new long[64];

    private int size;
    /// Keeps the loads that stand in for prefetching from being optimised away.
    @SuppressWarnings("UnusedVariable")
    private long prefetched;

    public int size() {
        return size;
    }

    public int length(int id) {
        return offsets[id + 1] - offsets[id];
    }

    public long heapBytes() {
        return offsets[size] + 20L * size;
    }

    public int intern(byte[] data, int start, int length) {
        return intern(data, start, length, Hashes.of(data, start, length));
    }

    /// Interns `count` rows, NULL or not. Hashing them all first lets the table's cache misses overlap. A join repeats
    /// a row's very range, which is then looked up once.
    public void intern(BytesVector text, int count, long[] ids) {
        byte[] data = text.data();
        int[] starts = text.starts();
        int[] lengths = text.lengths();
        for (int i = 0; i < count; i++) {
            ids[i] = repeats(starts, lengths, i) ? ids[i - 1] : Hashes.of(data, starts[i], lengths[i]);
        }
        long[] table = slots;
        long touched = 0;
        for (int i = 0; i < count && table.length > CACHED_SLOTS; i++) {
            touched += table[(int) (ids[i] >>> 32) & (table.length - 1)];
        }
        prefetched += touched;
        for (int i = 0; i < count; i++) {
            ids[i] = repeats(starts, lengths, i) ? ids[i - 1] : intern(data, starts[i], lengths[i], ids[i]);
        }
    }

    private static boolean repeats(int[] starts, int[] lengths, int row) {
        return row > 0 && starts[row] == starts[row - 1] && lengths[row] == lengths[row - 1];
    }

    /// The strings with the given ids. They stay valid until [#clear].
    public BytesVector strings(long[] ids, int count, VectorBuffer into) {
        BytesVector result = into.bytes(count);
        result.borrowData(heap.data());
        int[] starts = result.starts();
        int[] lengths = result.lengths();
        for (int i = 0; i < count; i++) {
            int id = (int) ids[i];
            starts[i] = offsets[id];
            lengths[i] = length(id);
        }
        return result;
    }

    /// All strings so far, with their ids as codes. Later additions leave it as it is.
    public Dictionary dictionary() {
        long[] ids = new long[size];
        Arrays.setAll(ids, id -> id);
        return new Dictionary(strings(ids, size, new VectorBuffer()), size);
    }

    public void clear() {
        if (slots.length > SPARSE * Math.max(size, 64L)) {
            slots = new long[4 * Integer.highestOneBit(Math.max(size, 16))];
        } else {
            Arrays.fill(slots, 0);
        }
        heap = storage.bytes(0);
        size = 0;
    }

    private int intern(byte[] data, int start, int length, long hash) {
        int tag = (int) (hash >>> 32);
        int mask = slots.length - 1;
        for (int slot = tag & mask; ; slot = (slot + 1) & mask) {
            long entry = slots[slot];
            if (entry == 0) {
                return add(data, start, length, slot, tag);
            }
            int id = (int) entry - 1;
            if ((int) (entry >>> 32) == tag
                    && length(id) == length
                    && Words.equal(heap.data(), offsets[id], data, start, length)) {
                return id;
            }
        }
    }

    private int add(byte[] data, int start, int length, int slot, int tag) {
        int offset = heap.reserve(length);
        System.arraycopy(data, start, heap.data(), offset, length);
        int id = size++;
        if (size == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * size);
        }
        offsets[size] = offset + length;
        slots[slot] = (long) tag << 32 | size;
        if (2 * size > slots.length) {
            grow();
        }
        return id;
    }

    private void grow() {
        long[] grown = new long[2 * slots.length];
        int mask = grown.length - 1;
        for (long entry : slots) {
            if (entry != 0) {
                int slot = (int) (entry >>> 32) & mask;
                while (grown[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                grown[slot] = entry;
            }
        }
        slots = grown;
    }
}
