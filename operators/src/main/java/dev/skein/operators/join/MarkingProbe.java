package dev.skein.operators.join;

import dev.skein.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/// Marks the build rows that match, and emits nothing: [MarkedRows] reads the marks afterwards.
final class MarkingProbe extends WholeBatchProbe {
    private final Matcher matcher;
    private final boolean firstMatchOnly;

    MarkingProbe(Matcher matcher, boolean firstMatchOnly) {
        this.matcher = matcher;
        this.firstMatchOnly = firstMatchOnly;
    }

    @Override
    void start(Batch input) {
        if (firstMatchOnly) {
            matcher.startSearch(input);
        } else {
            matcher.start(input);
        }
    }

    @Override
    boolean advance() {
        if (!matcher.hasCandidates()) {
            return false;
        }
        boolean more = firstMatchOnly ? matcher.searchMore() : matcher.nextPairs() && matcher.hasCandidates();
        matcher.markPairs();
        return more;
    }

    @Override
    @Nullable
    Batch result() {
        return null;
    }
}
