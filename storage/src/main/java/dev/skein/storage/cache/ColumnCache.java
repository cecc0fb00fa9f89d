package dev.skein.storage.cache;

import dev.skein.core.SkeinException;
import dev.skein.core.memory.Block;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.storage.column.Column;
import dev.skein.storage.column.ColumnChunk;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/// Keeps compact columns within a capacity and within what queries leave of the budget. Thread-safe.
///
/// While there is room, everything is admitted. After that, a column displaces only columns that have not been used
/// since it was itself last wanted. So one large scan displaces nothing, a loop that is larger than the cache keeps
/// hitting the part that it has, and a new working set moves in on its second pass.
///
/// The budget calls [#reclaim] from any thread that allocates, so nothing is allocated under this object's lock.
public final class ColumnCache {
    /// Compact text has 31-bit offsets.
    private static final long LARGEST_ENTRY = 1 << 30;

    private final MemoryBudget budget;
    private final MemoryAccount account;
    private final long capacity;
    /// The slots that have content, the least recently used first.
    private final SequencedSet<Slot> residents = new LinkedHashSet<>();
    private long used;
    private long clock = Slot.NEVER;

    public ColumnCache(MemoryBudget budget, long capacity) {
        this.budget = budget;
        this.account = budget.account("The column cache");
        this.capacity = Math.min(capacity, budget.limit());
    }

    /// What a slot's column is read from if the cache does not hold it.
    public interface Origin {
        int rowCount();

        long estimateSize();

        ColumnChunk.Source open();
    }

    /// The cached column, pinned until it is closed; or else the origin's.
    public ColumnChunk.Source open(Slot slot, Origin origin) {
        if (capacity == 0) {
            return origin.open();
        }
        long previousUse;
        boolean admitted;
        synchronized (this) {
            previousUse = slot.lastUse;
            slot.lastUse = ++clock;
            if (slot.content != null) {
                return pin(slot, slot.content);
            }
            admitted = !slot.stale && canMakeRoom(origin.estimateSize(), previousUse);
        }
        ColumnChunk.Source source = origin.open();
        if (!admitted) {
            return source;
        }
        ColumnChunk.Source result = null;
        try {
            Slot.Content content = copy(source.range(0, origin.rowCount()), previousUse);
            result = content == null ? source : publish(slot, content);
            return result;
        } finally {
            if (!source.equals(result)) {
                source.close();
            }
        }
    }

    /// Drops a column of a version that is gone, as soon as nothing reads it.
    public synchronized void invalidate(Slot slot) {
        slot.stale = true;
        dropIfStale(slot);
    }

    /// Frees the least recently used columns, and tells whether there were any.
    public synchronized boolean reclaim(long bytes) {
        long before = used;
        for (Iterator<Slot> oldest = residents.iterator(); before - used < bytes && oldest.hasNext(); ) {
            Slot slot = oldest.next();
            if (slot.pins == 0) {
                oldest.remove();
                free(slot);
            }
        }
        return used < before;
    }

    /// What it takes from the budget, which is a little less than it counts against its capacity.
    public long used() {
        return account.used();
    }

    private Slot.@Nullable Content copy(Column decoded, long previousUse) {
        long size = decoded.compactSize();
        if (!reserve(size, previousUse)) {
            return null;
        }
        Block block;
        try {
            block = account.allocate(size);
        } catch (SkeinException _) {
            // A query took the room meanwhile, and the column can be read without the cache.
            unreserve(size);
            return null;
        }
        return new Slot.Content(block, decoded.compact(block.address()));
    }

    private synchronized boolean reserve(long size, long previousUse) {
        if (!canMakeRoom(size, previousUse)) {
            return false;
        }
        reclaim(shortfall(size));
        used += charge(size);
        return true;
    }

    private synchronized void unreserve(long size) {
        used -= charge(size);
    }

    private boolean canMakeRoom(long size, long previousUse) {
        if (size > LARGEST_ENTRY) {
            return false;
        }
        long missing = shortfall(size);
        for (Iterator<Slot> oldest = residents.iterator(); missing > 0 && oldest.hasNext(); ) {
            Slot slot = oldest.next();
            if (slot.lastUse >= previousUse) {
                break;
            }
            if (slot.pins == 0 && slot.content != null) {
                missing -= charge(slot.content.block().size());
            }
        }
        return missing <= 0;
    }

    /// Some of the budget stays free, so that the buffers of a scan do not evict what the scan has just cached.
    private long shortfall(long size) {
        long freeInBudget = budget.limit() - budget.limit() / 32 - budget.used();
        return charge(size) - Math.min(capacity - used, freeInBudget);
    }

    /// At least a block's padding and alignment are added.
    private static long charge(long size) {
        return size + 128;
    }

    private synchronized ColumnChunk.Source publish(Slot slot, Slot.Content content) {
        if (slot.content == null) {
            slot.content = content;
        } else {
            release(content);
        }
        slot.lastUse = ++clock;
        return pin(slot, slot.content);
    }

    private ColumnChunk.Source pin(Slot slot, Slot.Content content) {
        slot.pins++;
        residents.addLast(slot);
        return new Pinned(slot, content.column());
    }

    private synchronized void unpin(Slot slot) {
        slot.pins--;
        dropIfStale(slot);
    }

    private void dropIfStale(Slot slot) {
        if (slot.stale && slot.pins == 0 && residents.remove(slot)) {
            free(slot);
        }
    }

    private void free(Slot slot) {
        if (slot.content != null) {
            release(slot.content);
            slot.content = null;
        }
    }

    private void release(Slot.Content content) {
        used -= charge(content.block().size());
        content.block().close();
    }

    private final class Pinned implements ColumnChunk.Source {
        private final Slot slot;
        private final Column column;

        Pinned(Slot slot, Column column) {
            this.slot = slot;
            this.column = column;
        }

        @Override
        public Column range(int start, int count) {
            return column;
        }

        @Override
        public Column rows(int[] rows, int count) {
            return column;
        }

        @Override
        public void close() {
            unpin(slot);
        }
    }
}
