package dev.skein.operators.window;

import dev.skein.core.plan.PlanNode.AggregateCall;
import dev.skein.core.plan.WindowSpec;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.functions.aggregate.Aggregate;
import dev.skein.functions.aggregate.Grouping.Feed;
import dev.skein.operators.aggregate.StateTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// An aggregate that must see its frame's values: one with DISTINCT, or one that keeps them all. It reads a frame's
/// rows, or only the new ones if the frame extends the one before.
final class ScannedAggregate implements WindowColumn {
    private static final int SEEN_BYTES = 64;

    private final WindowRows rows;
    private final AggregateCall call;
    private final Aggregate.Finisher finisher;
    private final Frames frames;
    private final StateTable table;
    private final PageBatch batch = new PageBatch();
    private final VectorBuffer finished = new VectorBuffer();
    private final VectorBuffer collected = new VectorBuffer();
    private final int[] frameOfRow = new int[Batch.MAX_ROWS];
    private final int[] chosen = new int[Batch.MAX_ROWS];
    private final int[] oneGroup = new int[Batch.MAX_ROWS];
    private Set<Value> seen = new HashSet<>();
    private long seenBytes;
    private long charged;
    private int fedStart = -1;
    private int fedEnd = -1;
    private Value result = Value.NULL;

    ScannedAggregate(WindowRows rows, WindowSpec.Call call, List<Feed> feeds, Aggregate.Finisher finisher) {
        this.rows = rows;
        this.call = call.function();
        this.finisher = finisher;
        this.frames = new Frames(rows, call.frame());
        this.table = new StateTable(feeds);
    }

    @Override
    public Vector compute(int start, int count, VectorBuffer into) {
        frames.compute(start, count);
        int distinct = frames.dropRepeats(count, frameOfRow);
        List<Value> results = new ArrayList<>();
        long resultBytes = 0;
        for (int index = 0; index < distinct; index++) {
            moveTo(index);
            results.add(result);
            resultBytes += bytesOf(result);
            charge(3 * resultBytes);
        }
        return collected.of(call.type().layout(), results).gather(frameOfRow, count, into);
    }

    private void moveTo(int index) {
        int start = frames.starts[0][index];
        int end = frames.ends[0][index];
        if (frames.pieces() > 1 || start != fedStart || end < fedEnd) {
            table.reset(1);
            seen = new HashSet<>();
            seenBytes = 0;
            for (int piece = 0; piece < frames.pieces(); piece++) {
                feed(frames.starts[piece][index], frames.ends[piece][index]);
            }
        } else if (end > fedEnd) {
            feed(fedEnd, end);
        } else {
            return;
        }
        fedStart = start;
        fedEnd = end;
        result = finisher.finish(table.states(), 1, finished).value(0);
    }

    private void feed(int start, int end) {
        for (int first = start; first < end; first += chosen.length) {
            rows.context.cancellation().check();
            int count = Math.min(chosen.length, end - first);
            rows.sorted.rows(first, count, chosen);
            count = call.distinct() ? keepNew(count) : count;
            if (count > 0) {
                table.add(batch.rows(rows.sorted.page(), chosen, count), oneGroup);
            }
            charge(0);
        }
    }

    private int keepNew(int count) {
        Vector values = batch.rows(rows.sorted.page(), chosen, count)
                .column(call.arguments().getFirst());
        int kept = 0;
        for (int i = 0; i < count; i++) {
            Value value = values.value(i);
            // Adding zero turns -0.0 into 0.0.
            if (rows.passes(call.filter(), chosen[i])
                    && seen.add(value instanceof Value.Real(double real) ? new Value.Real(real + 0.0) : value)) {
                seenBytes += SEEN_BYTES + bytesOf(value);
                chosen[kept++] = chosen[i];
            }
        }
        return kept;
    }

    private void charge(long resultBytes) {
        long needed = 2 * table.heapBytes() + seenBytes + resultBytes;
        if (needed > charged) {
            rows.context.account().charge(needed - charged);
            charged = needed;
        }
    }

    private static long bytesOf(Value value) {
        return value instanceof Value.Bytes(byte[] bytes) ? bytes.length : 0;
    }
}
