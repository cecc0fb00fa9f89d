package dev.skein.operators.stream;

import dev.skein.core.vector.Batch;
import dev.skein.operators.Source;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A source of `rowCount` rows, any range of which can be made on its own.
public record SlicedSource(long rowCount, int batchRows, Supplier<Slicer> slicers) implements Source {
    private static final int MORSEL_BATCHES = 32;

    /// One task's way to make batches.
    public interface Slicer {
        Batch slice(long start, int count);
    }

    @Override
    public long morselCount() {
        return Math.ceilDiv(rowCount, batchRows * MORSEL_BATCHES);
    }

    @Override
    public Reader newReader() {
        Slicer slicer = slicers.get();
        return new Reader() {
            private long next;
            private long end;

            @Override
            public void open(long morsel) {
                next = morsel * batchRows * MORSEL_BATCHES;
                end = next + Math.min(rowCount - next, (long) batchRows * MORSEL_BATCHES);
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
