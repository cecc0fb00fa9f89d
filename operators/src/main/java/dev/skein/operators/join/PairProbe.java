package dev.skein.operators.join;

import dev.skein.core.plan.JoinKind;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Rows;
import dev.skein.core.vector.SelectedBatch;
import dev.skein.operators.Operator;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Inner and outer joins: every matching pair and then, if the kind keeps them, the batch's unmatched rows.
final class PairProbe implements Operator {
    private final Matcher matcher;
    private final boolean marksBuildRows;
    private final boolean padsProbeRows;
    private final boolean[] matched;
    private final int[] unmatchedRows;
    private final SelectedBatch unmatched = new SelectedBatch();
    private final NullBatch padding;
    private boolean paddingDue;

    PairProbe(JoinKind kind, Matcher matcher, List<Type> buildTypes) {
        this.matcher = matcher;
        this.marksBuildRows = kind == JoinKind.BUILD_OUTER || kind == JoinKind.FULL_OUTER;
        this.padsProbeRows = kind == JoinKind.PROBE_OUTER || kind == JoinKind.FULL_OUTER;
        this.matched = new boolean[padsProbeRows ? Batch.MAX_ROWS : 0];
        this.unmatchedRows = new int[matched.length];
        this.padding = new NullBatch(buildTypes);
    }

    @Override
    public @Nullable Batch push(Batch input) {
        matcher.start(input);
        Arrays.fill(matched, false);
        paddingDue = padsProbeRows;
        return next();
    }

    @Override
    public @Nullable Batch next() {
        if (matcher.nextPairs()) {
            if (marksBuildRows) {
                matcher.markPairs();
            }
            for (int pair = 0; padsProbeRows && pair < matcher.pairCount(); pair++) {
                matched[matcher.pairProbeRows()[pair]] = true;
            }
            return matcher.pairs();
        }
        if (!paddingDue) {
            return null;
        }
        paddingDue = false;
        Batch input = matcher.input();
        int count = Rows.where(matched, false, input.rowCount(), unmatchedRows);
        return new JoinedBatch(
                unmatched.select(input, unmatchedRows, count), matcher.probeWidth(), padding.rows(count));
    }
}
