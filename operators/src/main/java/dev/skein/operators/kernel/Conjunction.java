package dev.skein.operators.kernel;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LongVector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// Selects the rows for which all terms are TRUE. It learns which terms remove the most rows for their time, and tests
/// those first; a term that can fail keeps its place, and nothing moves past it.
final class Conjunction implements Selector {
    private static final int FIRST_REORDERING = 4;
    private static final int BATCHES_BETWEEN_REORDERINGS = 32;

    /// Above this share of surviving rows, testing a cheap term on all rows beats gathering its columns.
    private static final double DENSE = 0.6;

    private final List<Conjunct> conjuncts = new ArrayList<>();
    private final Rows rows = new Rows();
    private int batchesUntilReordering = FIRST_REORDERING;

    private static final class Conjunct {
        final Branch branch;
        double nanos;
        double removed;

        Conjunct(Branch branch) {
            this.branch = branch;
        }

        boolean isMovable() {
            return !branch.node.term.canFail && !branch.node.term.isVolatile;
        }

        double nanosForEachRemovedRow() {
            return removed == 0 ? Double.POSITIVE_INFINITY : nanos / removed;
        }
    }

    Conjunction(List<Branch> terms) {
        for (Branch term : terms) {
            conjuncts.add(new Conjunct(term));
        }
    }

    @Override
    public int select(Batch batch, int[] selected) {
        if (conjuncts.size() == 1) {
            return conjuncts.getFirst().branch.select(batch, selected);
        }
        if (--batchesUntilReordering == 0) {
            reorder();
        }
        rows.reset(batch);
        // The survivors are the first `live` of the positions, or all of `rows` while `live` is their count.
        int live = rows.count();
        long clock = System.nanoTime();
        for (int i = 0; i < conjuncts.size() && live > 0; i++) {
            Conjunct conjunct = conjuncts.get(i);
            int survivors = test(conjunct.branch, live);
            long now = System.nanoTime();
            conjunct.nanos += (double) (now - clock);
            conjunct.removed += live - survivors;
            clock = now;
            live = survivors;
        }
        rows.keep(live);
        System.arraycopy(rows.rows(), 0, selected, 0, live);
        return live;
    }

    private int test(Branch term, int live) {
        if (live < rows.count() && live > DENSE * rows.count() && term.node.term.isCheap()) {
            return Vectors.keepTrue((LongVector) term.evaluate(rows.view()), rows.positions(), live);
        }
        rows.keep(live);
        return term.select(rows.view(), rows.positions());
    }

    private void reorder() {
        batchesUntilReordering = BATCHES_BETWEEN_REORDERINGS;
        int start = 0;
        for (int end = 0; end <= conjuncts.size(); end++) {
            if (end == conjuncts.size() || !conjuncts.get(end).isMovable()) {
                conjuncts.subList(start, end).sort(Comparator.comparingDouble(Conjunct::nanosForEachRemovedRow));
                start = end + 1;
            }
        }
        // Old times fade, since they include code that was not yet compiled.
        for (Conjunct conjunct : conjuncts) {
            conjunct.nanos /= 4;
            conjunct.removed /= 4;
        }
    }
}
