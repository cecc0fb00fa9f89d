package dev.skein.operators.join;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.VectorBuffer;
import org.jspecify.annotations.Nullable;

/// Adds a column that tells, in three-valued logic, whether the probe row has a match.
final class MarkProbe extends WholeBatchProbe {
    private static final int NO_COLUMN = -1;

    private final Matcher matcher;
    /// Matches the pairs whose residual is NULL.
    private final @Nullable Matcher unknownMatcher;
    /// The column whose NULLs make the mark NULL.
    private final int keyColumn;

    private final boolean buildHasNull;
    private final VectorBuffer buffer = new VectorBuffer();

    private MarkProbe(Matcher matcher, @Nullable Matcher unknownMatcher, int keyColumn, boolean buildHasNull) {
        this.matcher = matcher;
        this.unknownMatcher = unknownMatcher;
        this.keyColumn = keyColumn;
        this.buildHasNull = buildHasNull;
    }

    static MarkProbe forExists(Matcher matcher, @Nullable Matcher unknownMatcher) {
        return new MarkProbe(matcher, unknownMatcher, NO_COLUMN, false);
    }

    /// For a build side that has rows.
    static MarkProbe forIn(Matcher matcher, int keyColumn, boolean buildHasNull) {
        return new MarkProbe(matcher, null, keyColumn, buildHasNull);
    }

    @Override
    void start(Batch input) {
        matcher.startSearch(input);
        if (unknownMatcher != null) {
            unknownMatcher.startSearch(input);
        }
    }

    @Override
    boolean advance() {
        if (matcher.searchMore()) {
            return true;
        }
        if (unknownMatcher == null) {
            return false;
        }
        unknownMatcher.dropRowsMatchedIn(matcher.matches());
        return unknownMatcher.searchMore();
    }

    @Override
    Batch result() {
        Batch input = matcher.input();
        int count = input.rowCount();
        int[] matches = matcher.matches();
        LongVector marks = buffer.longs(count);
        long[] values = marks.values();
        for (int row = 0; row < count; row++) {
            values[row] = ~(long) matches[row] >>> 63;
        }
        marks.setBounds(0, 1);
        if (buildHasNull || unknownMatcher != null) {
            boolean[] nulls = marks.createNulls(count);
            for (int row = 0; row < count; row++) {
                nulls[row] = values[row] == 0
                        && (unknownMatcher == null || unknownMatcher.matches()[row] != Matcher.NO_MATCH);
            }
        } else if (keyColumn != NO_COLUMN) {
            marks.borrowNulls(input.column(keyColumn).nulls());
        }
        return new JoinedBatch(input, matcher.probeWidth(), Batch.of(count, marks));
    }
}
