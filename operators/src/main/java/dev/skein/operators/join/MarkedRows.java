package dev.skein.operators.join;

import dev.skein.core.memory.Memory;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.operators.stream.SlicedSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The build rows that have matched, or those that have not, behind NULL columns of the `padding` types.
final class MarkedRows implements SlicedSource.Slicer {
    private final JoinTable table;
    private final int unwantedMark;
    private final int paddingWidth;
    private final NullBatch padding;
    /// Finds the first row with the same key, if only that one carries the mark.
    private final @Nullable Matcher firstEqualRow;

    private final PageBatch batch = new PageBatch();
    private final int[] rows = new int[Batch.MAX_ROWS];

    MarkedRows(JoinTable table, boolean matched, List<Type> padding, @Nullable Matcher firstEqualRow) {
        this.table = table;
        this.unwantedMark = matched ? 0 : 1;
        this.paddingWidth = padding.size();
        this.padding = new NullBatch(padding);
        this.firstEqualRow = firstEqualRow;
    }

    @Override
    public Batch slice(long start, int count) {
        int first = (int) start;
        int[] carriers = firstEqualRow == null ? null : firstEqualRow.search(batch.range(table.rows(), first, count));
        int found = 0;
        for (int i = 0; i < count; i++) {
            int carrier = carriers == null || carriers[i] == Matcher.NO_MATCH ? first + i : carriers[i];
            rows[found] = first + i;
            found += Memory.getByte(table.marks() + carrier) ^ unwantedMark;
        }
        return new JoinedBatch(padding.rows(found), paddingWidth, batch.rows(table.rows(), rows, found));
    }
}
