package dev.skein.operators.scan;

import dev.skein.core.type.Value;
import dev.skein.storage.RowBlock;

/// A range, which the chunk tests on its narrowed values.
final class RangeCondition extends Condition {
    private final ValueRange range;

    RangeCondition(ValueRange range) {
        this.range = range;
    }

    @Override
    Verdict judge(RowBlock block) {
        RowBlock.Bounds bounds = block.bounds(range.column());
        if (range.min() > range.max()
                || !Pruning.overlaps(bounds, new Value.Int(range.min()), new Value.Int(range.max()))) {
            return Verdict.NO_ROW;
        }
        boolean contained = bounds.min() instanceof Value.Int(long least)
                && bounds.max() instanceof Value.Int(long greatest)
                && range.min() <= least
                && greatest <= range.max();
        return contained && !bounds.mayHaveNulls() ? Verdict.EVERY_ROW : Verdict.SOME_ROWS;
    }

    @Override
    int select(ScanView view, int start, int count, int[] rows) {
        return view.block.chunk(range.column()).selectRange(range.min(), range.max(), start, count, rows);
    }

    @Override
    int refine(ScanView view, int[] rows, int count) {
        return view.block.chunk(range.column()).refineRange(range.min(), range.max(), rows, count);
    }
}
