package dev.skein.operators.window;

import dev.skein.core.memory.Memory;
import dev.skein.core.plan.WindowSpec;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.ColumnShape;
import dev.skein.exchange.spool.StoredColumn;
import dev.skein.functions.aggregate.Grouping.Feed;
import dev.skein.functions.aggregate.State.Kind;
import dev.skein.operators.Step;

/// A count or a sum of integers over any frame, as the difference of two running totals.
final class RunningTotals {
    private final WindowRows rows;
    private final Feed feed;
    private final Marks passing;
    private final Marks present;
    /// The total before each position, from the start of its unit.
    private final long totals;

    private final long[] beforeUnit;

    RunningTotals(WindowRows rows, Feed feed) {
        boolean sums = feed.state().kind() == Kind.SUM;
        this.rows = rows;
        this.feed = feed;
        this.present = rows.where(feed.column(), feed.filter());
        this.passing = sums ? present : rows.where(WindowSpec.NO_COLUMN, feed.filter());
        this.totals =
                rows.context.account().allocate(sums ? 8L * rows.size() : 0).address();
        this.beforeUnit = new long[rows.size() / Marks.UNIT_ROWS + 2];
        if (sums) {
            rows.prepare(() -> Marks.overRanges(rows.size(), () -> this::addUp));
            rows.prepare(this::addUnits);
        }
    }

    /// A sum qualifies if no total can leave 64 bits.
    static boolean suits(WindowRows rows, Feed feed) {
        if (feed.state().kind() != Kind.SUM) {
            return feed.state().isCount();
        }
        ColumnShape shape = rows.column(feed.column()).shape();
        double largest = Math.max(Math.abs((double) shape.min()), Math.abs((double) shape.max()));
        return shape.form() == ColumnShape.Form.LONGS && largest * rows.size() < 0x1p62;
    }

    private void addUp(int start, int end) {
        StoredColumn values = rows.column(feed.column());
        long total = 0;
        for (int position = start; position < end; position++) {
            int row = rows.sorted.row(position);
            total += !values.isNull(row) && rows.passes(feed.filter(), row) ? values.word(row) : 0;
            Memory.putLong(totals + 8L * position, total);
        }
        beforeUnit[start / Marks.UNIT_ROWS + 1] = total;
    }

    private Step addUnits() {
        for (int unit = 1; unit < beforeUnit.length; unit++) {
            beforeUnit[unit] += beforeUnit[unit - 1];
        }
        return Step.NONE;
    }

    private long before(int position) {
        int last = position - 1;
        return last < 0 ? 0 : beforeUnit[last / Marks.UNIT_ROWS] + Memory.getLong(totals + 8L * last);
    }

    Vector state(Frames frames, int count, VectorBuffer into) {
        LongVector result = into.longs(count);
        long[] values = result.values();
        if (feed.state().kind() == Kind.SUM) {
            boolean[] nulls = result.createNulls(count);
            for (int i = 0; i < count; i++) {
                nulls[i] = frames.count(i, present) == 0;
                values[i] = 0;
                for (int piece = 0; piece < frames.pieces(); piece++) {
                    values[i] += before(frames.ends[piece][i]) - before(frames.starts[piece][i]);
                }
            }
        } else {
            boolean countsNulls = feed.state().kind() == Kind.NULLS;
            for (int i = 0; i < count; i++) {
                values[i] = (long) frames.count(i, passing) - (countsNulls ? frames.count(i, present) : 0);
            }
        }
        result.measureBounds(count);
        return result;
    }
}
