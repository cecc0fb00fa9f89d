package dev.skein.core.memory;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.util.concurrent.atomic.AtomicLong;

/// The one limit on what an engine holds. Thread-safe.
public final class MemoryBudget implements AutoCloseable {
    /// A holder of memory that gives way to others: the column cache.
    public interface Reclaimer {
        /// Tries to free `bytes`, and tells whether it freed anything. Called by any thread that allocates.
        boolean reclaim(long bytes);
    }

    private final long limit;
    private final AtomicLong used = new AtomicLong();
    private final BlockPool pool;
    private volatile Reclaimer reclaimer = _ -> false;

    public MemoryBudget(long limit) {
        this.limit = limit;
        this.pool = new BlockPool(limit + limit / 16);
    }

    /// `holder` names the account in an OUT_OF_MEMORY error.
    public MemoryAccount account(String holder) {
        return new MemoryAccount(this, holder);
    }

    public void setReclaimer(Reclaimer reclaimer) {
        this.reclaimer = reclaimer;
    }

    public long limit() {
        return limit;
    }

    public long used() {
        return used.get();
    }

    void reserve(long bytes, String holder) {
        boolean mayReclaim = bytes <= limit;
        while (true) {
            long before = used.get();
            long missing = before + bytes - limit;
            if (missing <= 0) {
                if (used.compareAndSet(before, before + bytes)) {
                    return;
                }
            } else if (mayReclaim) {
                mayReclaim = reclaimer.reclaim(missing);
            } else {
                throw new SkeinException(
                        ErrorCode.OUT_OF_MEMORY,
                        "%s needs %d KB more, but %d MB of the %d MB budget are in use. Raise --memory"
                                .formatted(holder, Math.ceilDiv(bytes, 1024), before >> 20, limit >> 20));
            }
        }
    }

    void release(long bytes) {
        used.addAndGet(-bytes);
    }

    long allocate(long bytes, String holder) {
        reserve(bytes, holder);
        try {
            return pool.allocate(bytes);
        } catch (SkeinException refused) {
            release(bytes);
            throw refused;
        }
    }

    void free(long address, long bytes) {
        pool.free(address, bytes);
        release(bytes);
    }

    /// Returns all free memory to the operating system.
    @Override
    public void close() {
        pool.trim(0);
    }
}
