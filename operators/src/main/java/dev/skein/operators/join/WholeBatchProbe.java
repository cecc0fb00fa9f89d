package dev.skein.operators.join;

import dev.skein.core.vector.Batch;
import dev.skein.operators.Operator;
import org.jspecify.annotations.Nullable;

/// A probe that gives at most one batch for each input, when it has finished with it.
abstract class WholeBatchProbe implements Operator {
    private static final Batch PAUSE = Batch.of(0);

    private boolean working;

    abstract void start(Batch input);

    /// Does a bounded amount of work, and tells whether more remains.
    abstract boolean advance();

    abstract @Nullable Batch result();

    @Override
    public final @Nullable Batch push(Batch input) {
        start(input);
        working = true;
        return next();
    }

    @Override
    public final @Nullable Batch next() {
        if (!working) {
            return null;
        }
        working = advance();
        return working ? PAUSE : result();
    }
}
