package dev.skein.exchange.spool;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Merges a spool's pages into one, for an operator that needs any row by its number. Threads may move different
/// pages at the same time.
public final class Concatenation {
    private static final long MAX_ROWS = 2_000_000_000;

    private final List<Page> pages;
    private final int[] firstRows;
    /// By column and page.
    private final long[][] textOffsets;

    private final Page target;

    /// There is at least one page.
    public Concatenation(List<Page> pages, MemoryAccount account) {
        this.pages = pages;
        this.firstRows = new int[pages.size() + 1];
        for (int page = 0; page < pages.size(); page++) {
            if (firstRows[page] + (long) pages.get(page).rowCount() > MAX_ROWS) {
                throw new SkeinException(
                        ErrorCode.LIMIT_EXCEEDED, "A sort or the build side of a join holds at most 2 billion rows");
            }
            firstRows[page + 1] = firstRows[page] + pages.get(page).rowCount();
        }
        this.textOffsets = new long[pages.getFirst().columnCount()][pages.size()];
        List<ColumnShape> shapes = new ArrayList<>();
        for (int column = 0; column < textOffsets.length; column++) {
            for (int page = 1; page < pages.size(); page++) {
                long bytes = pages.get(page - 1).column(column).shape().textBytes();
                textOffsets[column][page] = textOffsets[column][page - 1] + bytes;
            }
            shapes.add(ColumnShape.of(pages, column));
        }
        this.target = new Page(shapes, firstRows[pages.size()], account);
    }

    /// Complete once every page has been moved.
    public Page target() {
        return target;
    }

    public List<Page> pages() {
        return pages;
    }

    /// The number of a page's first row, counted over all pages.
    public int firstRow(int page) {
        return firstRows[page];
    }

    /// Moves a page to its place in the order of the pages, and frees it.
    public void move(int page, VectorBuffer[] scratch) {
        move(page, null, firstRows[page], scratch);
    }

    /// Moves a page's rows to `rows` of the target or, if that is null, to those from `start`, and frees the page.
    /// `scratch` holds two buffers.
    public void move(int page, int @Nullable [] rows, int start, VectorBuffer[] scratch) {
        try (Page source = pages.get(page)) {
            int count = source.rowCount();
            for (int column = 0; column < textOffsets.length; column++) {
                Vector vector = source.column(column).read(null, 0, count, scratch[0]);
                target.column(column).write(vector, rows, start, count, textOffsets[column][page], scratch[1]);
            }
        }
    }
}
