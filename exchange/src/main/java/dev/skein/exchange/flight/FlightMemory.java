package dev.skein.exchange.flight;

import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.exchange.arrow.ArrowSupport;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/// Charges Flight's buffers to the budget. Flow control bounds them, and gRPC would report a refusal as a broken
/// stream, so a full budget is overdrawn here, and it is the query's next allocation that fails. Thread-safe.
public final class FlightMemory implements AllocationListener {
    private final MemoryAccount account;
    private final BufferAllocator allocator;
    private long overdraft;

    public FlightMemory(MemoryAccount account) {
        ArrowSupport.require();
        this.account = account;
        this.allocator = new RootAllocator(this, Long.MAX_VALUE, size -> (size + 63) & -64L);
    }

    /// It holds nothing but the buffers that their users close.
    public BufferAllocator allocator() {
        return allocator;
    }

    @Override
    public synchronized void onAllocation(long bytes) {
        try {
            account.charge(bytes);
        } catch (SkeinException _) {
            overdraft += bytes;
        }
    }

    @Override
    public synchronized void onRelease(long bytes) {
        long repaid = Math.min(bytes, overdraft);
        overdraft -= repaid;
        account.release(bytes - repaid);
    }
}
