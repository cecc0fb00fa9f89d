package dev.skein.operators.join;

import static java.util.Objects.requireNonNull;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Rows;
import dev.skein.core.vector.SelectedBatch;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.kernel.Selector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Finds the matching pairs of a probe batch, a batch of candidates at a time. Looking up slots, loading their ranges
/// and checking the candidates are separate loops, so that their cache misses overlap.
final class Matcher {
    static final int NO_MATCH = -1;

    private final @Nullable JoinTable table;
    private final @Nullable KeyWords words;
    private final int[] keyColumns;
    private final int probeWidth;
    /// What the slot does not prove of a pair: the equality of hashed keys, and the residual.
    private final @Nullable Selector check;

    private final OperatorContext context;
    private final SelectedBatch probeSide = new SelectedBatch();
    private final PageBatch buildSide = new PageBatch();
    private Batch input = Batch.of(0);

    // The probe rows that have candidates left, from `firstHit` to `hitCount`, and the range of those candidates.
    private final int[] hitRows = new int[Batch.MAX_ROWS];
    private final int[] hitNext = new int[Batch.MAX_ROWS];
    private int[] hitEnd = {};
    private int firstHit;
    private int hitCount;

    private int[] pairProbeRows = hitRows;
    private int[] pairBuildRows = hitNext;
    private final int[] passed;
    private int pairCount;
    private int[] matches = {};

    /// With an index, the ranges of candidates are its places.
    private @Nullable RangeIndex index;

    private long[] boundWords = {};

    Matcher(
            @Nullable JoinTable table,
            int[] keyColumns,
            int probeWidth,
            @Nullable Selector check,
            OperatorContext context) {
        this.table = table;
        this.words = table == null ? null : new KeyWords(table.bitmap(), keyColumns);
        this.keyColumns = keyColumns;
        this.probeWidth = probeWidth;
        this.check = check;
        this.context = context;
        this.passed = new int[check == null ? 0 : Batch.MAX_ROWS];
        if (table != null && !table.unique()) {
            hitEnd = new int[Batch.MAX_ROWS];
            pairProbeRows = new int[Batch.MAX_ROWS];
            pairBuildRows = new int[Batch.MAX_ROWS];
        }
    }

    /// The table's keys repeat, and the check implies the index's bounds.
    Matcher narrowedBy(RangeIndex ranges) {
        index = ranges;
        boundWords = new long[Batch.MAX_ROWS];
        return this;
    }

    void start(Batch batch) {
        input = batch;
        firstHit = 0;
        hitCount = 0;
        if (table == null || words == null) {
            return;
        }
        hitCount = table.bitmap().find(words.of(batch), batch.rowCount(), hitRows, hitNext);
        boolean[] nulls = table.bitmap().exact() ? batch.column(keyColumns[0]).nulls() : null;
        if (nulls != null) {
            dropNullHits(nulls);
        }
        if (!table.unique()) {
            loadRanges(table.offsets());
        }
        if (index != null) {
            index.narrow(batch, hitRows, hitNext, hitEnd, hitCount, boundWords);
            dropEmptyRanges();
        }
    }

    private void dropEmptyRanges() {
        int kept = 0;
        for (int hit = 0; hit < hitCount; hit++) {
            hitRows[kept] = hitRows[hit];
            hitNext[kept] = hitNext[hit];
            hitEnd[kept] = hitEnd[hit];
            kept += hitNext[hit] < hitEnd[hit] ? 1 : 0;
        }
        hitCount = kept;
    }

    private void dropNullHits(boolean[] nulls) {
        int kept = 0;
        for (int hit = 0; hit < hitCount; hit++) {
            hitRows[kept] = hitRows[hit];
            hitNext[kept] = hitNext[hit];
            kept += nulls[hitRows[hit]] ? 0 : 1;
        }
        hitCount = kept;
    }

    private void loadRanges(long offsets) {
        for (int hit = 0; hit < hitCount; hit++) {
            long range = Memory.getLong(Lanes.at(offsets, 4, hitNext[hit]));
            hitNext[hit] = (int) range;
            hitEnd[hit] = (int) (range >>> 32);
        }
    }

    boolean hasCandidates() {
        return firstHit < hitCount;
    }

    /// Moves on to the next matching pairs, of which there may be none. False once all candidates have been tried.
    boolean nextPairs() {
        if (!hasCandidates()) {
            return false;
        }
        if (requireNonNull(table).unique()) {
            pairCount = hitCount;
            firstHit = hitCount;
        } else {
            expandInOrder();
        }
        checkPairs();
        return true;
    }

    private void expandInOrder() {
        int capacity = context.batchRows();
        int count = 0;
        int hit = firstHit;
        while (hit < hitCount && count < capacity) {
            int next = hitNext[hit];
            int end = hitEnd[hit];
            int row = hitRows[hit];
            do {
                pairProbeRows[count] = row;
                pairBuildRows[count++] = next++;
            } while (next < end && count < capacity);
            if (next < end) {
                hitNext[hit] = next;
            } else {
                hit++;
            }
        }
        firstHit = hit;
        pairCount = count;
    }

    /// Starts a search for the first match of each row, which [#searchMore] carries out.
    void startSearch(Batch batch) {
        start(batch);
        if (matches.length == 0) {
            matches = new int[Batch.MAX_ROWS];
        }
        Arrays.fill(matches, 0, batch.rowCount(), NO_MATCH);
    }

    /// Tries some more candidates of the rows that have no match yet. False once the search is over.
    boolean searchMore() {
        if (hitCount == 0) {
            return false;
        }
        boolean lastRound = requireNonNull(table).unique() || check == null;
        if (table.unique()) {
            pairCount = hitCount;
        } else {
            expandEvenly(lastRound ? 1 : context.batchRows() / hitCount);
        }
        checkPairs();
        for (int pair = pairCount - 1; pair >= 0; pair--) {
            matches[pairProbeRows[pair]] = pairBuildRows[pair];
        }
        if (lastRound) {
            hitCount = 0;
        }
        dropRowsMatchedIn(matches);
        return hitCount > 0;
    }

    /// Ends the search for the rows that have a match in `found`, or no candidates left.
    void dropRowsMatchedIn(int[] found) {
        int kept = 0;
        for (int hit = 0; hitEnd.length > 0 && hit < hitCount; hit++) {
            if (hitNext[hit] < hitEnd[hit] && found[hitRows[hit]] == NO_MATCH) {
                hitRows[kept] = hitRows[hit];
                hitNext[kept] = hitNext[hit];
                hitEnd[kept++] = hitEnd[hit];
            }
        }
        hitCount = hitEnd.length > 0 ? kept : hitCount;
    }

    private void expandEvenly(int quota) {
        int count = 0;
        for (int hit = 0; hit < hitCount; hit++) {
            int next = hitNext[hit];
            int end = next + Math.min(quota, hitEnd[hit] - next);
            while (next < end) {
                pairProbeRows[count] = hitRows[hit];
                pairBuildRows[count++] = next++;
            }
            hitNext[hit] = end;
        }
        pairCount = count;
    }

    /// A whole search, for a caller that cannot pause.
    int[] search(Batch batch) {
        startSearch(batch);
        while (searchMore()) {
            context.cancellation().check();
        }
        return matches;
    }

    /// By probe row, the first build row that matches it, or [#NO_MATCH].
    int[] matches() {
        return matches;
    }

    private void checkPairs() {
        if (index != null) {
            index.resolve(pairBuildRows, pairCount);
        }
        if (check != null) {
            int count = check.select(pairs(), passed);
            if (count < pairCount) {
                Rows.keep(pairProbeRows, passed, count);
                Rows.keep(pairBuildRows, passed, count);
                pairCount = count;
            }
        }
    }

    /// The current pairs: the probe side's columns, and then the build side's.
    Batch pairs() {
        JoinTable built = requireNonNull(table);
        boolean sameRows = built.unique() && pairCount == input.rowCount();
        return new JoinedBatch(
                sameRows ? input : probeSide.select(input, pairProbeRows, pairCount),
                probeWidth,
                buildSide.rows(built.rows(), pairBuildRows, pairCount));
    }

    /// Records that the build rows of the current pairs have matched.
    void markPairs() {
        long marks = requireNonNull(table).marks();
        for (int pair = 0; pair < pairCount; pair++) {
            Memory.putByte(Lanes.at(marks, 1, pairBuildRows[pair]), (byte) 1);
        }
    }

    int pairCount() {
        return pairCount;
    }

    int[] pairProbeRows() {
        return pairProbeRows;
    }

    int[] pairBuildRows() {
        return pairBuildRows;
    }

    Batch input() {
        return input;
    }

    int probeWidth() {
        return probeWidth;
    }

    @Nullable
    JoinTable table() {
        return table;
    }
}
