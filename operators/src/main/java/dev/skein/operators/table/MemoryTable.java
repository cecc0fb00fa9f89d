package dev.skein.operators.table;

import static java.util.Objects.requireNonNull;

import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.ColumnStatistics;
import dev.skein.core.plan.TableSpec;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Hashes;
import dev.skein.exchange.spool.Page;
import dev.skein.storage.RowBlock;
import dev.skein.storage.Table;
import dev.skein.storage.statistics.TableStatistics;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// One version of a table that is held in memory. It never changes, and is freed when each of its holders has closed
/// it. Until then its [Storage] finds it by its spec. Thread-safe.
public final class MemoryTable implements Table, AutoCloseable {
    private final @Nullable MemoryTables owner;
    private final TableSpec spec;
    private final List<Page> pages;
    private final List<RowBlock> blocks = new ArrayList<>();
    private final long rowCount;
    private final TableStatistics estimates;
    private final AtomicInteger holders = new AtomicInteger(1);

    MemoryTable(@Nullable MemoryTables owner, TableSpec spec, List<Page> pages, MemoryBudget budget) {
        this.owner = owner;
        this.spec = spec;
        this.pages = List.copyOf(pages);
        pages.forEach(page -> blocks.add(new PageBlock(page, Hashes.mix(blocks.size() + 1L))));
        this.rowCount = pages.stream().mapToLong(Page::rowCount).sum();
        this.estimates = new TableStatistics(spec.columns(), blocks, rowCount, budget);
    }

    /// A table over pages that the caller keeps open for as long as it is read.
    public static Table borrowing(TableSpec spec, List<Page> pages, MemoryBudget budget) {
        return new MemoryTable(null, spec, pages, budget);
    }

    /// A new version, with the rows of `more` after these. Small blocks at the end are merged while the earlier one is
    /// not much the larger, so however small the additions, a row is copied a bounded number of times.
    public MemoryTable followedBy(MemoryTable more) {
        List<Page> all = new ArrayList<>(pages);
        all.addAll(more.pages);
        int first = all.size();
        long rows = 0;
        long bytes = 0;
        while (first > 0 && (first == all.size() || isWorthMerging(all.get(first - 1), rows, bytes))) {
            first--;
            rows += all.get(first).rowCount();
            bytes += all.get(first).sizeInBytes();
        }
        List<Page> tail = all.subList(first, all.size());
        List<Page> merged = List.of();
        if (tail.size() > 1) {
            try (BlockWriter writer = requireNonNull(owner).newWriter(spec.columns())) {
                tail.forEach(writer::append);
                merged = writer.finish();
            }
            tail.clear();
        }
        all.forEach(Page::retain);
        all.addAll(merged);
        return requireNonNull(owner).hold(spec.name(), spec.columns(), all);
    }

    private static boolean isWorthMerging(Page earlier, long rows, long bytes) {
        return earlier.rowCount() <= 2 * rows
                && earlier.rowCount() + rows <= BlockWriter.BLOCK_ROWS
                && earlier.sizeInBytes() + bytes <= BlockWriter.BLOCK_BYTES;
    }

    public boolean hasNulls(int column) {
        return pages.stream().anyMatch(page -> page.column(column).shape().nullable());
    }

    public List<Page> pages() {
        return pages;
    }

    @Override
    public TableSpec spec() {
        return spec;
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public List<RowBlock> blocks() {
        return blocks;
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return estimates.statistics(column);
    }

    @Override
    public Batch sample() {
        return estimates.sample();
    }

    /// Adds a holder. The caller must know that another still holds the table.
    public MemoryTable retain() {
        holders.incrementAndGet();
        return this;
    }

    @Override
    public void close() {
        if (holders.decrementAndGet() == 0) {
            requireNonNull(owner).forget(this);
            pages.forEach(Page::close);
        }
    }
}
