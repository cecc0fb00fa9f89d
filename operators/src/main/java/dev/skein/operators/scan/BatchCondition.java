package dev.skein.operators.scan;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Rows;

/// A condition that is tested on vectors.
abstract class BatchCondition extends Condition {
    /// Writes the positions in the batch that pass, and returns how many there are.
    abstract int test(Batch batch, int[] positions);

    @Override
    final int select(ScanView view, int start, int count, int[] rows) {
        int passed = test(view.batch.range(start, count), rows);
        for (int i = 0; i < passed; i++) {
            rows[i] += start;
        }
        return passed;
    }

    @Override
    final int refine(ScanView view, int[] rows, int count) {
        int passed = test(view.batch.rows(rows, count), view.positions);
        Rows.keep(rows, view.positions, passed);
        return passed;
    }
}
