package dev.skein.operators.table;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.Concatenation;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.exchange.spool.SpoolWriter;
import java.util.ArrayList;
import java.util.List;

/// Copies batches into the large pages that a [MemoryTable] is made of. Closing it frees those not yet taken.
public final class BlockWriter implements AutoCloseable {
    static final int BLOCK_ROWS = 1 << 16;
    static final long BLOCK_BYTES = 8L << 20;

    private final MemoryAccount account;
    private final MemoryAccount staging;
    private final Spool spool;
    private final SpoolWriter writer;
    private final List<Page> blocks = new ArrayList<>();

    /// The blocks are charged to `account`.
    public BlockWriter(List<Type> types, MemoryBudget budget, MemoryAccount account) {
        this.account = account;
        this.staging = budget.account("Writing a table");
        this.spool = new Spool(types, Batch.MAX_ROWS, staging);
        this.writer = spool.newWriter();
    }

    public void append(Batch batch) {
        writer.append(0, batch);
        if (spool.rowCount() >= BLOCK_ROWS || spool.sizeInBytes() >= BLOCK_BYTES) {
            seal();
        }
    }

    void append(Page page) {
        PageBatch batch = new PageBatch();
        for (int start = 0; start < page.rowCount(); start += Batch.MAX_ROWS) {
            append(batch.range(page, start, Math.min(Batch.MAX_ROWS, page.rowCount() - start)));
        }
    }

    /// The blocks, for the caller to close.
    public List<Page> finish() {
        writer.flush();
        seal();
        List<Page> taken = List.copyOf(blocks);
        blocks.clear();
        return taken;
    }

    private void seal() {
        List<Page> pages = spool.takeAll();
        if (pages.isEmpty()) {
            return;
        }
        Concatenation block = new Concatenation(pages, account);
        blocks.add(block.target());
        VectorBuffer[] scratch = VectorBuffer.array(2);
        for (int page = 0; page < pages.size(); page++) {
            block.move(page, scratch);
        }
    }

    @Override
    public void close() {
        blocks.forEach(Page::close);
        staging.close();
    }
}
