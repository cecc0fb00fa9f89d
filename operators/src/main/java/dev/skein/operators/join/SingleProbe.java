package dev.skein.operators.join;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LazyBatch;
import dev.skein.core.vector.Rows;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.Page;
import java.util.Arrays;
import java.util.List;

/// Extends every probe row, in place, by its one match or by NULLs.
final class SingleProbe extends WholeBatchProbe {
    private final Matcher matcher;
    private final List<Type> buildTypes;
    private final int[] matches = new int[Batch.MAX_ROWS];
    private final BuildSide buildSide = new BuildSide();
    private int matchCount;

    SingleProbe(Matcher matcher, List<Type> buildTypes) {
        this.matcher = matcher;
        this.buildTypes = buildTypes;
    }

    @Override
    void start(Batch input) {
        matcher.start(input);
        Arrays.fill(matches, 0, input.rowCount(), Matcher.NO_MATCH);
        matchCount = 0;
    }

    @Override
    boolean advance() {
        if (!matcher.nextPairs()) {
            return false;
        }
        int[] probeRows = matcher.pairProbeRows();
        int[] buildRows = matcher.pairBuildRows();
        for (int pair = 0; pair < matcher.pairCount(); pair++) {
            if (matches[probeRows[pair]] != Matcher.NO_MATCH) {
                throw new SkeinException(
                        ErrorCode.INVALID_INPUT, "More than one row returned by a subquery used as an expression");
            }
            matches[probeRows[pair]] = buildRows[pair];
        }
        matchCount += matcher.pairCount();
        return matcher.hasCandidates();
    }

    @Override
    Batch result() {
        return new JoinedBatch(matcher.input(), matcher.probeWidth(), buildSide.start());
    }

    private final class BuildSide extends LazyBatch {
        private final int[] allRows = new int[Batch.MAX_ROWS];
        private final int[] buildRows = new int[Batch.MAX_ROWS];
        private final boolean[] missing = new boolean[Batch.MAX_ROWS];

        BuildSide() {
            Rows.sequence(0, allRows.length, allRows);
        }

        Batch start() {
            reset(matcher.input().rowCount());
            return this;
        }

        @Override
        protected Vector fetch(int column, VectorBuffer into) {
            return fetch(column, allRows, rowCount(), into);
        }

        @Override
        protected Vector fetch(int column, int[] rows, int count, VectorBuffer into) {
            JoinTable table = matcher.table();
            if (table == null || matchCount == 0) {
                return into.allNull(buildTypes.get(column).layout(), count);
            }
            for (int i = 0; i < count; i++) {
                buildRows[i] = Math.max(0, matches[rows[i]]);
            }
            Page page = table.rows();
            Vector vector = page.column(column).read(buildRows, 0, count, into);
            if (matchCount < rowCount()) {
                for (int i = 0; i < count; i++) {
                    missing[i] = matches[rows[i]] == Matcher.NO_MATCH || vector.isNull(i);
                }
                System.arraycopy(missing, 0, vector.createNulls(count), 0, count);
            }
            return vector;
        }
    }
}
