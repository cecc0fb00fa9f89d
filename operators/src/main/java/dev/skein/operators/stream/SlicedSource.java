package dev.skein.operators.stream;

import dev.skein.core.vector.Batch;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Source;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A source of `rowCount` rows, any range of which can be made on its own.
public record SlicedSource(long rowCount, int batchRows, long morselRows, Sharing sharing, Supplier<Slicer> slicers)
        implements Source {
    private static final int MORSEL_BATCHES = 32;
    private static final long MAX_MORSELS = 1L << 32;

    public static final Source EMPTY = ofOwnRows(0, 1, () -> (_, _) -> Batch.of(0));

    public static Source ofOwnRows(long rowCount, int batchRows, Supplier<Slicer> slicers) {
        return new SlicedSource(rowCount, batchRows, (long) batchRows * MORSEL_BATCHES, new Sharing.Private(), slicers);
    }

    /// For rows that every worker can make.
    static Source ofCommonRows(long rowCount, OperatorContext context, Supplier<Slicer> slicers) {
        long morselRows = Math.max((long) context.batchRows() * MORSEL_BATCHES, rowCount / MAX_MORSELS);
        if (context.tinyShards()) {
            morselRows = Math.clamp(rowCount / OperatorContext.TINY_SHARDS, 1, morselRows);
        }
        return new SlicedSource(rowCount, context.batchRows(), morselRows, new Sharing.Dealt(), slicers);
    }

    /// One task's way to make batches.
    public interface Slicer {
        Batch slice(long start, int count);
    }

    @Override
    public long morselCount() {
        return Math.ceilDiv(rowCount, morselRows);
    }

    @Override
    public Reader newReader() {
        Slicer slicer = slicers.get();
        return new Reader() {
            private long next;
            private long end;

            @Override
            public void open(long morsel) {
                next = morsel * morselRows;
                end = next + Math.min(rowCount - next, morselRows);
            }

            @Override
            public @Nullable Batch next() {
                int count = (int) Math.min(batchRows, end - next);
                next += count;
                return count == 0 ? null : slicer.slice(next - count, count);
            }
        };
    }
}
