package dev.skein.storage.parquet.encoding;

import dev.skein.core.memory.Block;
import dev.skein.core.memory.MemoryAccount;
import java.util.ArrayList;
import java.util.List;

/// Memory that is given back together. The pool hands a freed range out again at once, still in the processor's cache.
public final class Buffers implements AutoCloseable {
    private final MemoryAccount account;
    private final List<Runnable> releases = new ArrayList<>();

    public Buffers(MemoryAccount account) {
        this.account = account;
    }

    public MemoryAccount account() {
        return account;
    }

    public long allocate(long bytes) {
        Block block = account.allocate(bytes);
        onClose(block::close);
        return block.address();
    }

    public void onClose(Runnable release) {
        releases.add(release);
    }

    /// Takes over all that `other` holds.
    public void adopt(Buffers other) {
        releases.addAll(other.releases);
        other.releases.clear();
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
        releases.clear();
    }
}
