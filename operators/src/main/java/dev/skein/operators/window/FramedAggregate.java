package dev.skein.operators.window;

import dev.skein.core.plan.WindowSpec;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.aggregate.Aggregate;
import dev.skein.functions.aggregate.Grouping;
import dev.skein.functions.aggregate.Grouping.Feed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An aggregate whose states are small. Each comes from running totals if it can, and otherwise from a segment tree.
/// Neighbouring rows with the same frame share the work.
final class FramedAggregate {
    private final WindowRows rows;
    private final WindowSpec.Frame frame;
    private final Aggregate.Finisher finisher;
    /// For each state; null if the tree has it.
    private final @Nullable RunningTotals[] totals;

    private final @Nullable SegmentTree tree;

    FramedAggregate(WindowRows rows, WindowSpec.Frame frame, List<Feed> feeds, Aggregate.Finisher finisher) {
        this.rows = rows;
        this.frame = frame;
        this.finisher = finisher;
        this.totals = new RunningTotals[feeds.size()];
        for (int state = 0; state < totals.length; state++) {
            totals[state] =
                    RunningTotals.suits(rows, feeds.get(state)) ? new RunningTotals(rows, feeds.get(state)) : null;
        }
        List<Feed> others =
                feeds.stream().filter(feed -> !RunningTotals.suits(rows, feed)).toList();
        this.tree = others.isEmpty() ? null : new SegmentTree(rows, new Grouping(List.of(), others));
    }

    WindowColumn newColumn() {
        Frames frames = new Frames(rows, frame);
        FrameStates ofTree = tree == null ? (_, _) -> new Vector[0] : tree.newReader();
        int[] frameOfRow = new int[Batch.MAX_ROWS];
        VectorBuffer[] buffers = VectorBuffer.array(totals.length + 1);
        return (start, count, into) -> {
            frames.compute(start, count);
            int distinct = frames.dropRepeats(count, frameOfRow);
            Vector[] fromTree = ofTree.of(frames, distinct);
            Vector[] states = new Vector[totals.length];
            for (int state = 0, next = 0; state < states.length; state++) {
                RunningTotals total = totals[state];
                states[state] = total == null ? fromTree[next++] : total.state(frames, distinct, buffers[state]);
            }
            Vector results = finisher.finish(states, distinct, buffers[totals.length]);
            return distinct == count ? results : results.gather(frameOfRow, count, into);
        };
    }
}
