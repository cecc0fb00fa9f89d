package dev.skein.core.memory;

import java.util.HashSet;
import java.util.Set;

/// One holder's share of the budget: an operator of a query, or the cache. Closing it frees whatever it still holds,
/// so it is closed only once no thread can touch its blocks. Thread-safe.
public final class MemoryAccount implements AutoCloseable {
    private final MemoryBudget budget;
    private final String holder;
    private final Set<Block> blocks = new HashSet<>();
    private long used;
    private long peak;

    MemoryAccount(MemoryBudget budget, String holder) {
        this.budget = budget;
        this.holder = holder;
    }

    /// Fails with OUT_OF_MEMORY if the budget has no room even after the cache has given way.
    public Block allocate(long bytes) {
        long footprint = Block.footprint(bytes);
        Block block = new Block(this, budget.allocate(footprint, holder), bytes);
        synchronized (this) {
            blocks.add(block);
            add(footprint);
        }
        return block;
    }

    public Block allocateZeroed(long bytes) {
        Block block = allocate(bytes);
        Memory.clear(block.address(), bytes);
        return block;
    }

    /// Charges heap memory that the holder keeps.
    public void charge(long bytes) {
        budget.reserve(bytes, holder);
        synchronized (this) {
            add(bytes);
        }
    }

    /// Undoes a [#charge].
    public synchronized void release(long bytes) {
        used -= bytes;
        budget.release(bytes);
    }

    public synchronized long used() {
        return used;
    }

    public synchronized long peak() {
        return peak;
    }

    synchronized void free(Block block) {
        if (blocks.remove(block)) {
            long footprint = Block.footprint(block.size());
            used -= footprint;
            budget.free(block.address(), footprint);
        }
    }

    private void add(long bytes) {
        used += bytes;
        peak = Math.max(peak, used);
    }

    @Override
    public synchronized void close() {
        for (Block block : blocks.toArray(Block[]::new)) {
            free(block);
        }
        release(used);
    }
}
