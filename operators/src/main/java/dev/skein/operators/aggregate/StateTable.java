package dev.skein.operators.aggregate;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Rows;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.aggregate.Grouping.Feed;
import java.util.List;

/// The states of at most a batch of groups, which the caller numbers itself.
public final class StateTable {
    private final StateColumn[] columns;
    private final VectorBuffer[] buffers;
    private final int[] sequence = new int[Batch.MAX_ROWS];
    private int groupCount;

    public StateTable(List<Feed> feeds) {
        this.columns = feeds.stream().map(StateColumn::new).toArray(StateColumn[]::new);
        this.buffers = VectorBuffer.array(columns.length);
        Rows.sequence(0, sequence.length, sequence);
    }

    /// Starts again with `count` empty groups.
    public void reset(int count) {
        groupCount = count;
        for (StateColumn column : columns) {
            column.clear();
            column.grow(count, false);
        }
    }

    public void add(Batch batch, int[] groups) {
        for (StateColumn column : columns) {
            column.add(batch, groups, groupCount);
        }
    }

    /// Feeds each group the states of the same group of a table whose feeds this one's merge.
    public void merge(StateTable partial) {
        add(Batch.of(groupCount, partial.states()), sequence);
    }

    /// Valid until the table is used again.
    public Vector[] states() {
        Vector[] states = new Vector[columns.length];
        for (int index = 0; index < states.length; index++) {
            states[index] = columns[index].states(sequence, groupCount, buffers[index]);
        }
        return states;
    }

    public long heapBytes() {
        long bytes = 0;
        for (StateColumn column : columns) {
            bytes += column.heapBytes();
        }
        return bytes;
    }
}
