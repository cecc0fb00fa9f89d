package dev.skein.operators.scan;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Rows;
import dev.skein.operators.Source;
import dev.skein.storage.RowBlock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Filters a block a window at a time, and collects the survivors of several windows into full batches.
final class ScanReader implements Source.Reader {
    private final List<RowBlock> blocks;
    private final int parts;
    private final OpenBlock block;
    private final ConditionChain conditions;
    private final ScanBatch batch;
    private final int batchRows;

    private final int[] collected = new int[Batch.MAX_ROWS];
    /// The survivors of the last window, if they are still to be emitted.
    private final int[] window = new int[Batch.MAX_ROWS];

    private int windowCount;
    private int position;
    private int end;

    ScanReader(
            List<RowBlock> blocks,
            int parts,
            OpenBlock block,
            ConditionChain conditions,
            ScanBatch batch,
            int batchRows) {
        this.blocks = blocks;
        this.parts = parts;
        this.block = block;
        this.conditions = conditions;
        this.batch = batch;
        this.batchRows = batchRows;
    }

    @Override
    public void open(long morsel) {
        RowBlock next = blocks.get((int) (morsel / parts));
        int part = (int) (morsel % parts);
        block.open(next);
        position = next.rowCount() * part / parts;
        windowCount = 0;
        end = conditions.start(next) ? next.rowCount() * (part + 1) / parts : position;
    }

    @Override
    public @Nullable Batch next() {
        int count = 0;
        while (count + windowCount <= batchRows) {
            System.arraycopy(window, 0, collected, count, windowCount);
            count += windowCount;
            windowCount = 0;
            if (position == end || 4 * count > 3 * batchRows) {
                break;
            }
            int start = position;
            int size = Math.min(batchRows, end - start);
            position += size;
            int passed = conditions.select(start, size, window);
            if (passed == size && count == 0) {
                return batch.range(start, size);
            }
            if (passed == size) {
                Rows.sequence(start, size, window);
            }
            windowCount = passed;
        }
        if (count == 0) {
            block.close();
            return null;
        }
        return batch.rows(collected, count);
    }

    @Override
    public void close() {
        block.close();
    }
}
