package dev.skein.operators.window;

import dev.skein.core.plan.WindowSpec;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.StoredColumn;
import dev.skein.functions.aggregate.WindowFunction;

/// The functions that read a value from another row of the partition or frame.
final class OtherRow implements WindowColumn {
    private static final int NONE = -1;

    private final WindowFunction function;
    private final WindowRows rows;
    private final Marks candidates;
    private final StoredColumn values;
    private final StoredColumn counts;
    private final Frames frames;
    private final int[] chosen = new int[Batch.MAX_ROWS];
    private final boolean[] missing = new boolean[Batch.MAX_ROWS];

    /// Only the `candidates` are counted.
    OtherRow(WindowFunction function, WindowSpec.Call call, WindowRows rows, Marks candidates) {
        this.function = function;
        this.rows = rows;
        this.candidates = candidates;
        this.values = rows.column(call.function().arguments().getFirst());
        this.counts = rows.column(call.function().arguments().getLast());
        this.frames = new Frames(rows, call.frame());
    }

    @Override
    public Vector compute(int start, int count, VectorBuffer into) {
        if (function != WindowFunction.LAG && function != WindowFunction.LEAD) {
            frames.compute(start, count);
        }
        for (int i = 0; i < count; i++) {
            int row = rows.sorted.row(start + i);
            int position = counts.isNull(row) ? NONE : find(i, start + i, counts.word(row));
            chosen[i] = position == NONE ? row : rows.sorted.row(position);
            missing[i] = position == NONE || values.isNull(chosen[i]);
        }
        Vector result = values.read(chosen, 0, count, into);
        result.borrowNulls(missing);
        return result;
    }

    private int find(int index, int position, long count) {
        long steps = Math.clamp(count, -Integer.MAX_VALUE, Integer.MAX_VALUE);
        return switch (function) {
            case LAG -> neighbour(position, -steps);
            case LEAD -> neighbour(position, steps);
            case LAST_VALUE -> inFrame(index, frames.count(index, candidates) - 1);
            default -> inFrame(index, steps - 1);
        };
    }

    private int neighbour(int position, long steps) {
        if (steps == 0) {
            return position;
        }
        long mark = steps < 0 ? candidates.before(position) + steps : candidates.before(position + 1) + steps - 1;
        boolean inside = steps < 0
                ? mark >= candidates.before(rows.partitions.runStart(position))
                : mark < candidates.before(rows.partitions.runEnd(position));
        return inside ? candidates.position((int) mark) : NONE;
    }

    private int inFrame(int index, long skipped) {
        long left = skipped;
        for (int piece = 0; piece < frames.pieces() && left >= 0; piece++) {
            int first = candidates.before(frames.starts[piece][index]);
            int size = candidates.before(frames.ends[piece][index]) - first;
            if (left < size) {
                return candidates.position(first + (int) left);
            }
            left -= size;
        }
        return NONE;
    }
}
