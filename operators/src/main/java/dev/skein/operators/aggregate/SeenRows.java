package dev.skein.operators.aggregate;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/// The distinct rows so far, in a heap table that is charged to the budget. Not thread-safe.
public final class SeenRows {
    private static final int MAX_DIRECT_BITS = 18;

    private final GroupKeys keys;
    private final MemoryAccount account;
    private final int[] groups = new int[Batch.MAX_ROWS];
    private final BitSet taken = new BitSet();
    private long charged;

    public SeenRows(List<Type> types, MemoryAccount account) {
        List<Expr.Column> columns = IntStream.range(0, types.size())
                .mapToObj(column -> new Expr.Column(column, types.get(column)))
                .toList();
        this.keys = new GroupKeys(columns, MAX_DIRECT_BITS);
        this.account = account;
    }

    /// Adds a batch, writes those of its rows that had not been seen, and returns their number.
    public int add(Batch batch, int[] newRows) {
        int known = keys.size();
        keys.assign(batch, groups);
        taken.clear();
        int count = 0;
        for (int row = 0; row < batch.rowCount(); row++) {
            int rank = groups[row] - known;
            if (rank >= 0 && !taken.get(rank)) {
                taken.set(rank);
                newRows[count++] = row;
            }
        }
        // Arrays double.
        long more = 2 * keys.heapBytes() - charged;
        if (more > 0) {
            account.charge(more);
            charged += more;
        }
        return count;
    }
}
