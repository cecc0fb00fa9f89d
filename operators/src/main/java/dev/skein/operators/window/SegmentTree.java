package dev.skein.operators.window;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.Concatenation;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.exchange.spool.SpoolWriter;
import dev.skein.functions.aggregate.Grouping;
import dev.skein.operators.Step;
import dev.skein.operators.aggregate.StateTable;
import java.util.ArrayList;
import java.util.List;

/// Any states over any frame in logarithmic time. Level 0 is the rows, and each node of a higher level holds the merged
/// states of eight below it. A frame's nodes are fed from left to right, so a state may depend on the rows' order.
final class SegmentTree {
    private static final int BITS = 3;
    private static final int FANOUT = 1 << BITS;

    private final WindowRows rows;
    private final Grouping grouping;
    private final List<Page> levels = new ArrayList<>();

    /// `grouping` has no keys.
    SegmentTree(WindowRows rows, Grouping grouping) {
        this.rows = rows;
        this.grouping = grouping;
        levels.add(rows.sorted.page());
        for (int size = rows.size() >> BITS; size > 1; size >>= BITS) {
            Spool spool = rows.context.newSpool(grouping.types());
            rows.prepare(() -> build(spool));
            rows.prepare(() -> store(spool));
        }
    }

    /// Only full nodes are made, since no frame covers the other.
    private Step build(Spool spool) {
        int level = levels.size() - 1;
        return Marks.overRanges(levels.getLast().rowCount() >> BITS, () -> {
            StateTable table = new StateTable((level == 0 ? grouping : grouping.merger()).feeds());
            Feeder feeder = new Feeder();
            SpoolWriter writer = spool.newWriter();
            return (start, end) -> {
                for (int first = start; first < end; first += rows.context.batchRows()) {
                    int count = Math.min(rows.context.batchRows(), end - first);
                    table.reset(count);
                    feeder.begin(table, level);
                    for (int node = 0; node < count; node++) {
                        feeder.add(node, (first + node) << BITS, (first + node + 1) << BITS);
                    }
                    feeder.flush();
                    writer.append(start, Batch.of(count, table.states()));
                }
                writer.flush();
            };
        });
    }

    private Step store(Spool spool) {
        Concatenation nodes = new Concatenation(spool.takeAll(), rows.context.account());
        levels.add(nodes.target());
        return new Step(nodes.pages().size(), () -> {
            VectorBuffer[] scratch = VectorBuffer.array(2);
            return page -> nodes.move(page, scratch);
        });
    }

    FrameStates newReader() {
        return new Reader();
    }

    private final class Reader implements FrameStates {
        private final StateTable leaves = new StateTable(grouping.feeds());
        private final StateTable merged = new StateTable(grouping.merger().feeds());
        private final Feeder feeder = new Feeder();
        /// For each frame, the level at which what is left of it is fed whole.
        private final int[] tops = new int[Batch.MAX_ROWS];

        @Override
        public Vector[] of(Frames frames, int count) {
            merged.reset(count);
            for (int piece = 0; piece < frames.pieces(); piece++) {
                int[] starts = frames.starts[piece];
                int[] ends = frames.ends[piece];
                int highest = 0;
                for (int i = 0; i < count; i++) {
                    int top = 0;
                    while (top + 1 < levels.size() && floor(ends[i], top) - ceiling(starts[i], top) >= 2 * FANOUT) {
                        top++;
                    }
                    tops[i] = top;
                    highest = Math.max(highest, top);
                }
                for (int level = 0; level <= highest; level++) {
                    feed(level, true, starts, ends, count);
                }
                for (int level = highest - 1; level >= 0; level--) {
                    feed(level, false, starts, ends, count);
                }
            }
            return merged.states();
        }

        /// Feeds the nodes of a level that lie to one side of those of the level above.
        private void feed(int level, boolean left, int[] starts, int[] ends, int count) {
            if (level == 0) {
                leaves.reset(count);
            }
            feeder.begin(level == 0 ? leaves : merged, level);
            for (int i = 0; i < count; i++) {
                if (level == tops[i] && left) {
                    feeder.add(i, ceiling(starts[i], level), floor(ends[i], level));
                } else if (level < tops[i] && left) {
                    feeder.add(i, ceiling(starts[i], level), ceiling(starts[i], level + 1) << BITS);
                } else if (level < tops[i]) {
                    feeder.add(i, floor(ends[i], level + 1) << BITS, floor(ends[i], level));
                }
            }
            feeder.flush();
            if (level == 0) {
                merged.merge(leaves);
            }
        }

        private static int floor(int position, int level) {
            return position >> (BITS * level);
        }

        private static int ceiling(int position, int level) {
            return -(-position >> (BITS * level));
        }
    }

    /// Collects ranges of one level's nodes into batches for a table.
    private final class Feeder {
        private final PageBatch batch = new PageBatch();
        private final int[] nodes = new int[Batch.MAX_ROWS];
        private final int[] groups = new int[Batch.MAX_ROWS];
        private StateTable table = new StateTable(List.of());
        private int level;
        private int count;

        void begin(StateTable target, int targetLevel) {
            table = target;
            level = targetLevel;
        }

        void add(int group, int start, int end) {
            for (int node = start; node < end; node++) {
                nodes[count] = level == 0 ? rows.sorted.row(node) : node;
                groups[count++] = group;
                if (count == nodes.length) {
                    flush();
                }
            }
        }

        void flush() {
            if (count > 0) {
                table.add(batch.rows(levels.get(level), nodes, count), groups);
                count = 0;
            }
        }
    }
}
