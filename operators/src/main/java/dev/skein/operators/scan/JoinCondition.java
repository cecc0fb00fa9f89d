package dev.skein.operators.scan;

import dev.skein.core.vector.Batch;
import dev.skein.operators.join.KeyFilter;
import dev.skein.storage.RowBlock;

/// A filter from the build side of a join.
final class JoinCondition extends BatchCondition {
    private final int column;
    private final KeyFilter filter;
    private final KeyFilter.Tester tester;

    JoinCondition(int column, KeyFilter filter) {
        this.column = column;
        this.filter = filter;
        this.tester = filter.testers().apply(column);
    }

    @Override
    Verdict judge(RowBlock block) {
        boolean overlaps = !filter.isEmpty() && Pruning.overlaps(block.bounds(column), filter.min(), filter.max());
        return overlaps ? Verdict.SOME_ROWS : Verdict.NO_ROW;
    }

    @Override
    int test(Batch batch, int[] positions) {
        return tester.select(batch, positions);
    }

    @Override
    boolean isOptional() {
        return true;
    }
}
