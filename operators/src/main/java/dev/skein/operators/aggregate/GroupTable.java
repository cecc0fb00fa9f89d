package dev.skein.operators.aggregate;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Rows;
import dev.skein.core.vector.RowsBatch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.aggregate.Grouping;
import dev.skein.operators.OperatorContext;
import org.jspecify.annotations.Nullable;

/// One task's groups and their states, in heap arrays that are charged to the budget. As a batch, it reads them out.
final class GroupTable extends RowsBatch {
    /// A hashed table with more groups misses the CPU's cache, and is better flushed.
    private static final int CACHED_GROUPS = 1 << 17;

    private static final int MAX_DIRECT_BITS = 22;
    private static final long CHARGE_STEP = 64 << 10;

    private final int keyCount;
    private final GroupKeys keys;
    private final StateColumn[] states;
    private final MemoryAccount account;
    private final long heapAllowance;
    private final int[] groups = new int[Batch.MAX_ROWS];
    private final int[] sequence = new int[Batch.MAX_ROWS];
    private int size;
    private long heapBytes;
    private long charged;

    GroupTable(Grouping grouping, OperatorContext context) {
        this.keyCount = grouping.keys().size();
        this.account = context.account();
        this.heapAllowance = context.heapAllowance();
        int affordableBits = 63 - Long.numberOfLeadingZeros(heapAllowance / 16);
        this.keys = new GroupKeys(grouping.keys(), Math.min(MAX_DIRECT_BITS, affordableBits));
        this.states = grouping.feeds().stream().map(StateColumn::new).toArray(StateColumn[]::new);
    }

    int size() {
        return size;
    }

    void add(Batch batch) {
        if (keyCount > 0) {
            keys.assign(batch, groups);
        }
        size = keyCount > 0 ? keys.size() : 1;
        heapBytes = keys.heapBytes();
        for (StateColumn state : states) {
            state.add(batch, groups, size);
            heapBytes += state.heapBytes();
        }
        // Arrays double, and are kept when the table is cleared.
        if (2 * heapBytes > charged) {
            long more = 2 * heapBytes - charged + CHARGE_STEP;
            account.charge(more);
            charged += more;
        }
    }

    /// Without keys there is one group even if there are no rows.
    void addGroupOfNothing() {
        if (keyCount == 0 && size == 0) {
            size = 1;
            for (StateColumn state : states) {
                state.grow(1, false);
            }
        }
    }

    boolean isOutOfMemory() {
        return heapBytes > heapAllowance && size > 1;
    }

    boolean isOutOfCache() {
        return size > CACHED_GROUPS && !keys.isDirect();
    }

    @Override
    protected Vector read(int column, int @Nullable [] rows, int start, int count, VectorBuffer into) {
        if (rows == null) {
            Rows.sequence(start, count, sequence);
        }
        int[] chosen = rows == null ? sequence : rows;
        return column < keyCount
                ? keys.column(column, chosen, count, into)
                : states[column - keyCount].states(chosen, count, into);
    }

    void clear() {
        keys.clear();
        for (StateColumn state : states) {
            state.clear();
        }
        size = 0;
        heapBytes = 0;
    }

    /// Ends the charge. The table must then become garbage.
    void release() {
        account.release(charged);
        charged = 0;
    }
}
