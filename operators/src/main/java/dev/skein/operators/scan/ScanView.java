package dev.skein.operators.scan;

import dev.skein.core.vector.Batch;

/// What conditions read: the open block's chunks, and a batch over it with the table's column numbers.
final class ScanView {
    final OpenBlock block;
    final ScanBatch batch;
    final int[] positions = new int[Batch.MAX_ROWS];

    ScanView(OpenBlock block) {
        this.block = block;
        this.batch = new ScanBatch(block, null);
    }
}
