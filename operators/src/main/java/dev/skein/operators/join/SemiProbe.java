package dev.skein.operators.join;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.SelectedBatch;

/// Keeps the probe rows that have a match, or those that have none.
final class SemiProbe extends WholeBatchProbe {
    private final Matcher matcher;
    private final boolean keepsMatched;
    private final int[] rows = new int[Batch.MAX_ROWS];
    private final SelectedBatch output = new SelectedBatch();

    SemiProbe(Matcher matcher, boolean keepsMatched) {
        this.matcher = matcher;
        this.keepsMatched = keepsMatched;
    }

    @Override
    void start(Batch input) {
        matcher.startSearch(input);
    }

    @Override
    boolean advance() {
        return matcher.searchMore();
    }

    @Override
    Batch result() {
        Batch input = matcher.input();
        int[] matches = matcher.matches();
        int flip = keepsMatched ? 1 : 0;
        int count = 0;
        for (int row = 0; row < input.rowCount(); row++) {
            rows[count] = row;
            count += (matches[row] >>> 31) ^ flip;
        }
        return count == input.rowCount() ? input : output.select(input, rows, count);
    }
}
