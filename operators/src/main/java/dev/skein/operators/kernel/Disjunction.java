package dev.skein.operators.kernel;

import dev.skein.core.vector.Batch;
import java.util.List;

/// Selects the rows for which some term is TRUE, testing each term on the rows that no earlier one has selected.
final class Disjunction implements Selector {
    private final List<Branch> terms;
    private final Rows open = new Rows();
    private final Rows matched = new Rows();
    private final Rows all = new Rows();

    Disjunction(List<Branch> terms) {
        this.terms = terms;
    }

    @Override
    public int select(Batch batch, int[] selected) {
        open.reset(batch);
        for (int i = 0; i < terms.size() && open.count() > 0; i++) {
            int matches = terms.get(i).select(open.view(), open.positions());
            if (matches > 0) {
                open.moveTo(matched, matches);
            }
        }
        all.reset(batch);
        System.arraycopy(open.rows(), 0, all.positions(), 0, open.count());
        all.moveTo(matched, open.count());
        System.arraycopy(all.rows(), 0, selected, 0, all.count());
        return all.count();
    }
}
