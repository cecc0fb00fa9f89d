package dev.skein.core.memory;

/// Off-heap memory charged to a [MemoryAccount], 64-byte aligned, with arbitrary content. At least [#PADDING] more
/// bytes may be read and overwritten past its end, so a loop may move whole words.
public final class Block implements AutoCloseable {
    public static final int PADDING = 16;

    private final MemoryAccount account;
    private final long address;
    private final long size;

    Block(MemoryAccount account, long address, long size) {
        this.account = account;
        this.address = address;
        this.size = size;
    }

    public long address() {
        return address;
    }

    public long size() {
        return size;
    }

    /// What a block of `size` bytes takes from the budget.
    static long footprint(long size) {
        return (size + PADDING + 63) & -64L;
    }

    /// Frees the memory, unless that has been done.
    @Override
    public void close() {
        account.free(this);
    }
}
