package dev.skein.operators.scan;

import static java.util.Objects.requireNonNull;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.storage.Chunk;
import dev.skein.storage.RowBlock;
import org.jspecify.annotations.Nullable;

/// The block that a task is scanning. A column is opened when it is first needed.
final class OpenBlock implements AutoCloseable {
    private final @Nullable Chunk[] chunks;
    private final MemoryAccount account;
    private @Nullable RowBlock block;

    OpenBlock(int columnCount, MemoryAccount account) {
        this.chunks = new Chunk[columnCount];
        this.account = account;
    }

    void open(RowBlock next) {
        close();
        block = next;
    }

    Chunk chunk(int column) {
        Chunk chunk = chunks[column];
        if (chunk == null) {
            chunk = requireNonNull(block).open(column, account);
            chunks[column] = chunk;
        }
        return chunk;
    }

    @Override
    public void close() {
        for (int column = 0; column < chunks.length; column++) {
            Chunk chunk = chunks[column];
            if (chunk != null) {
                chunks[column] = null;
                chunk.close();
            }
        }
    }
}
