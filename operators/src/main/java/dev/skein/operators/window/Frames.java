package dev.skein.operators.window;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.plan.WindowSpec;
import dev.skein.core.plan.WindowSpec.Bound;
import dev.skein.core.plan.WindowSpec.Edge;
import dev.skein.core.plan.WindowSpec.Exclusion;
import dev.skein.core.plan.WindowSpec.Unit;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.ColumnShape.Form;
import dev.skein.exchange.spool.StoredColumn;
import dev.skein.functions.number.Int128;

/// The frames of a batch of rows. A frame is one range of positions or, with EXCLUDE, three in ascending order, any of
/// which may be empty.
final class Frames {
    /// By piece and row.
    final int[][] starts;

    final int[][] ends;
    private final WindowRows rows;
    private final WindowSpec.Frame frame;
    private int partitionStart;
    private int partitionEnd;

    Frames(WindowRows rows, WindowSpec.Frame frame) {
        this.rows = rows;
        this.frame = frame;
        this.starts = new int[frame.exclusion() == Exclusion.NO_OTHERS ? 1 : 3][Batch.MAX_ROWS];
        this.ends = new int[starts.length][Batch.MAX_ROWS];
    }

    int pieces() {
        return starts.length;
    }

    void compute(int first, int count) {
        partitionEnd = 0;
        for (int i = 0; i < count; i++) {
            int position = first + i;
            if (position >= partitionEnd) {
                partitionStart = rows.partitions.runStart(position);
                partitionEnd = rows.partitions.runEnd(position);
            }
            int start = locate(frame.start(), position, 0);
            int end = Math.max(start, locate(frame.end(), position, 1));
            starts[0][i] = start;
            ends[pieces() - 1][i] = end;
            if (pieces() > 1) {
                exclude(i, position, start, end);
            }
        }
    }

    /// Keeps one of each run of equal frames, writes which one each row has, and returns how many are left.
    int dropRepeats(int count, int[] frameOfRow) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            boolean repeats = kept > 0;
            for (int piece = 0; piece < pieces(); piece++) {
                repeats = repeats
                        && starts[piece][i] == starts[piece][kept - 1]
                        && ends[piece][i] == ends[piece][kept - 1];
                starts[piece][kept] = starts[piece][i];
                ends[piece][kept] = ends[piece][i];
            }
            kept += repeats ? 0 : 1;
            frameOfRow[i] = kept - 1;
        }
        return kept;
    }

    /// How many marked positions a frame has.
    int count(int index, Marks marks) {
        int count = 0;
        for (int piece = 0; piece < pieces(); piece++) {
            count += marks.before(ends[piece][index]) - marks.before(starts[piece][index]);
        }
        return count;
    }

    private void exclude(int i, int position, int start, int end) {
        boolean alone = frame.exclusion() == Exclusion.CURRENT_ROW;
        ends[0][i] = Math.clamp(alone ? position : rows.peers.runStart(position), start, end);
        starts[2][i] = Math.clamp(alone ? position + 1 : rows.peers.runEnd(position), start, end);
        boolean keepsOwn = frame.exclusion() == Exclusion.TIES && position >= start && position < end;
        starts[1][i] = keepsOwn ? position : ends[0][i];
        ends[1][i] = keepsOwn ? position + 1 : ends[0][i];
    }

    /// `past` is 0 for a frame's start, and 1 for its end, which is the position after its last row.
    private int locate(Bound bound, int position, int past) {
        return switch (bound.edge()) {
            case UNBOUNDED_PRECEDING -> partitionStart;
            case UNBOUNDED_FOLLOWING -> partitionEnd;
            case CURRENT_ROW -> frame.unit() == Unit.ROWS ? position + past : peerEdge(position, past);
            case PRECEDING, FOLLOWING ->
                switch (frame.unit()) {
                    case ROWS -> Math.clamp(position + distance(bound, position) + past, partitionStart, partitionEnd);
                    case GROUPS ->
                        rows.peers.position(Math.clamp(
                                rows.peers.before(position + 1) - 1 + distance(bound, position) + past,
                                rows.peers.before(partitionStart),
                                rows.peers.before(partitionEnd)));
                    case RANGE -> search(bound, position, past);
                };
        };
    }

    private int peerEdge(int position, int past) {
        return past == 0 ? rows.peers.runStart(position) : rows.peers.runEnd(position);
    }

    private long distance(Bound bound, int position) {
        StoredColumn offsets = rows.column(bound.offset());
        int row = rows.sorted.row(position);
        if (offsets.isNull(row) || offsets.word(row) < 0) {
            throw badOffset();
        }
        long distance = Math.min(offsets.word(row), Integer.MAX_VALUE);
        return bound.edge() == Edge.PRECEDING ? -distance : distance;
    }

    /// The first position whose key is at the limit or, with `past`, beyond it. It gallops from the row, so its cost
    /// follows the frame's size, not the partition's.
    private int search(Bound bound, int position, int past) {
        int row = rows.sorted.row(position);
        if (rows.column(bound.key()).isNull(row)) {
            return peerEdge(position, past);
        }
        int own = rows.column(bound.offset()).isNull(row) ? 0 : compare(bound, position, row);
        if (rows.column(bound.offset()).isNull(row) || (bound.edge() == Edge.PRECEDING ? own < 0 : own > 0)) {
            throw badOffset();
        }
        boolean backwards = own >= past;
        int low = backwards ? partitionStart : position + 1;
        int high = backwards ? position : partitionEnd;
        for (long stride = 1; low < high; stride = Math.min(2 * stride, Integer.MAX_VALUE)) {
            int reach = (int) Math.min(stride, (high - low + 1) / 2);
            int probe = backwards ? high - reach : low + reach - 1;
            if (compare(bound, probe, row) >= past) {
                high = probe;
            } else {
                low = probe + 1;
            }
        }
        return low;
    }

    /// Compares, in the window's order, the key at a position with the limit of a row.
    private int compare(Bound bound, int position, int row) {
        SortKey order = rows.spec.order().getFirst();
        StoredColumn keys = rows.column(bound.key());
        StoredColumn limits = rows.column(bound.offset());
        int other = rows.sorted.row(position);
        if (keys.isNull(other)) {
            return order.nullsFirst() ? -1 : 1;
        }
        int sign = keys.shape().form() == Form.DOUBLES
                ? Double.compare(real(keys, other), real(limits, row))
                : Int128.compare(high(keys, other), keys.word(other), high(limits, row), limits.word(row));
        return order.descending() ? -sign : sign;
    }

    /// Adding zero turns -0.0 into 0.0.
    private static double real(StoredColumn column, int row) {
        return Double.longBitsToDouble(column.word(row)) + 0.0;
    }

    private static long high(StoredColumn column, int row) {
        return column.shape().form() == Form.WIDE ? column.highWord(row) : column.word(row) >> 63;
    }

    private static SkeinException badOffset() {
        return new SkeinException(ErrorCode.INVALID_INPUT, "The offset of a window's frame cannot be NULL or negative");
    }
}
