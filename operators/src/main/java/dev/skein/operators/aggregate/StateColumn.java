package dev.skein.operators.aggregate;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Rows;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.aggregate.Accumulator;
import dev.skein.functions.aggregate.Grouping;
import dev.skein.functions.aggregate.Grouping.Feed;
import dev.skein.functions.aggregate.State;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Feeds one accumulator the rows that its filter and the rule for NULLs let through, and knows which groups got none.
final class StateColumn {
    private static final Vector NO_VALUES = new VectorBuffer().longs(0);

    private final Feed feed;
    private final Accumulator accumulator;
    private final VectorBuffer buffer = new VectorBuffer();
    private int[] rows = {};
    private int[] chosenGroups = {};
    private int groupCount;
    /// Null while every group has been fed.
    private boolean @Nullable [] fed;

    StateColumn(Feed feed) {
        this.feed = feed;
        this.accumulator = feed.state().newAccumulator();
    }

    void add(Batch batch, int[] groups, int newGroupCount) {
        boolean countsNulls = feed.state().kind() == State.Kind.NULLS;
        Vector values = feed.column() == Grouping.NO_COLUMN ? NO_VALUES : batch.column(feed.column());
        int count = batch.rowCount();
        boolean[] nulls = values.nulls();
        if (nulls == null && countsNulls) {
            grow(newGroupCount, true);
        } else if (nulls == null && feed.filter() == Grouping.NO_COLUMN) {
            grow(newGroupCount, true);
            feed(groups, count, values);
        } else {
            int chosen = choose(batch, nulls, countsNulls, groups);
            grow(newGroupCount, chosen == count);
            feed(
                    chosenGroups,
                    chosen,
                    values == NO_VALUES || countsNulls ? values : values.gather(rows, chosen, buffer));
        }
    }

    /// Adds groups. Unless `allFed`, it is recorded from now on which groups have been fed.
    void grow(int newGroupCount, boolean allFed) {
        accumulator.grow(newGroupCount);
        if (fed == null && !allFed && !feed.state().isCount()) {
            fed = new boolean[newGroupCount];
            Arrays.fill(fed, 0, groupCount, true);
        } else if (fed != null && fed.length < newGroupCount) {
            fed = Arrays.copyOf(fed, Math.max(newGroupCount, 2 * fed.length));
        }
        groupCount = newGroupCount;
    }

    private int choose(Batch batch, boolean @Nullable [] nulls, boolean wantsNulls, int[] groups) {
        if (rows.length == 0) {
            rows = new int[Batch.MAX_ROWS];
            chosenGroups = new int[Batch.MAX_ROWS];
        }
        int count = batch.rowCount();
        if (nulls == null) {
            Rows.sequence(0, count, rows);
        } else {
            count = Rows.where(nulls, wantsNulls, count, rows);
        }
        if (feed.filter() != Grouping.NO_COLUMN) {
            count = keepTrue((LongVector) batch.column(feed.filter()), count);
        }
        for (int i = 0; i < count; i++) {
            chosenGroups[i] = groups[rows[i]];
        }
        return count;
    }

    private int keepTrue(LongVector filter, int count) {
        long[] flags = filter.values();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += filter.isNull(row) ? 0 : (int) flags[row];
        }
        return kept;
    }

    private void feed(int[] groups, int count, Vector values) {
        if (count > 0) {
            accumulator.add(groups, count, values);
        }
        boolean[] flags = fed;
        for (int i = 0; flags != null && i < count; i++) {
            flags[groups[i]] = true;
        }
    }

    Vector states(int[] groups, int count, VectorBuffer into) {
        Vector states = accumulator.states(groups, count, into);
        if (fed != null) {
            boolean[] nulls = states.createNulls(count);
            for (int i = 0; i < count; i++) {
                nulls[i] = !fed[groups[i]];
            }
        }
        return states;
    }

    long heapBytes() {
        return accumulator.heapBytes();
    }

    void clear() {
        accumulator.clear();
        fed = null;
        groupCount = 0;
    }
}
