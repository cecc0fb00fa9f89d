package dev.skein.operators.join;

import dev.skein.core.memory.Block;
import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.PackedLongs;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Rows;
import dev.skein.exchange.spool.Page;

/// Finishes one partition of a [JoinTable] at a time: its part of the bitmap, its offsets, and the order of its rows.
/// A partition's ranks start at its first row, so that it needs to know nothing of the others.
final class PartitionSorter {
    private static final int WINDOW = Batch.MAX_ROWS;

    private final Page rows;
    private final SlotBitmap bitmap;
    private final PackedLongs slots;
    private final long offsets;
    private final MemoryAccount account;
    private final long[] words = new long[WINDOW];
    private final int[] places = new int[WINDOW];

    PartitionSorter(Page rows, SlotBitmap bitmap, PackedLongs slots, long offsets, MemoryAccount account) {
        this.rows = rows;
        this.bitmap = bitmap;
        this.slots = slots;
        this.offsets = offsets;
        this.account = account;
    }

    /// Sorts the rows `start` to `end - 1`, whose slots lie in the given entries. Returns whether each slot that a
    /// probe can reach has one row.
    boolean sort(long firstEntry, long endEntry, int start, int end) {
        bitmap.clear(firstEntry, endEntry);
        long previous = 0;
        long descents = 0;
        int nullRows = 0;
        for (int at = start; at < end; at += WINDOW) {
            int count = loadSlots(at, end);
            bitmap.set(words, count);
            for (int i = 0; i < count; i++) {
                descents |= words[i] - previous;
                previous = words[i];
                nullRows += previous == bitmap.nullSlot() ? 1 : 0;
            }
        }
        int occupied = bitmap.rank(firstEntry, endEntry, start);
        boolean repeats = occupied < end - start;
        if (repeats) {
            startOffsets(start, end, occupied);
        } else {
            identityOffsets(start, end);
        }
        if (repeats || descents < 0) {
            place(start, end, repeats, descents < 0);
        }
        return occupied + Math.max(0, nullRows - 1) == end - start;
    }

    private int loadSlots(int at, int end) {
        int count = Math.min(WINDOW, end - at);
        slots.read(at, count, words);
        return count;
    }

    private void identityOffsets(int start, int end) {
        for (int at = start; at < end; at += WINDOW) {
            int count = Math.min(WINDOW, end - at);
            Rows.sequence(at, count, places);
            Memory.write(offsets + 4L * at, places, 0, count);
        }
    }

    /// Leaves the first row of rank `r` in `offsets[r + 1]`, from where [#place] advances it to that of rank `r + 1`.
    private void startOffsets(int start, int end, int occupied) {
        long cursors = offsets + 4;
        Memory.clear(cursors + 4L * start, 4L * occupied);
        for (int at = start; at < end; at += WINDOW) {
            int count = loadSlots(at, end);
            bitmap.ranks(words, count, places);
            advance(cursors, count);
        }
        int next = start;
        for (int rank = start; rank < start + occupied; rank++) {
            int count = Memory.getInt(cursors + 4L * rank);
            Memory.putInt(cursors + 4L * rank, next);
            next += count;
        }
        Memory.putInt(offsets + 4L * start, start);
    }

    /// Replaces each rank in `places` by its cursor's value, and increments the cursor.
    private void advance(long cursors, int count) {
        for (int i = 0; i < count; i++) {
            long cursor = Lanes.at(cursors, 4, places[i]);
            places[i] = Memory.getInt(cursor);
            Memory.putInt(cursor, places[i] + 1);
        }
    }

    private void place(int start, int end, boolean repeats, boolean unsorted) {
        try (Block destinations = account.allocate(4L * (end - start))) {
            for (int at = start; at < end; at += WINDOW) {
                int count = loadSlots(at, end);
                bitmap.ranks(words, count, places);
                if (repeats) {
                    advance(offsets + 4, count);
                }
                Memory.write(destinations.address() + 4L * (at - start), places, 0, count);
            }
            for (int column = 0; unsorted && column < rows.columnCount(); column++) {
                for (PackedLongs lane : rows.column(column).lanes()) {
                    if (lane.width() > 0) {
                        permute(lane, start, end - start, destinations.address());
                    }
                }
            }
        }
    }

    private void permute(PackedLongs lane, int start, int length, long destinations) {
        try (Block memory = account.allocate((long) length * lane.width())) {
            Memory.copy(lane.addressOf(start), memory.address(), memory.size());
            PackedLongs copy = new PackedLongs(memory.address(), lane.width(), lane.base());
            for (int at = 0; at < length; at += WINDOW) {
                int count = Math.min(WINDOW, length - at);
                copy.read(at, count, words);
                Memory.read(destinations + 4L * at, places, 0, count);
                lane.scatter(places, count, words);
            }
        }
    }
}
