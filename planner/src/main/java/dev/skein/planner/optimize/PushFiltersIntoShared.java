package dev.skein.planner.optimize;

import dev.skein.core.plan.Expr;
import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.Determinism;
import dev.skein.planner.optimize.plan.PlanRewrite;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import dev.skein.planner.optimize.scalar.Simplifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;

/// Keeps a shared subplan from making rows that none of its readers wants. The readers keep their own filters.
///
///     Filter y = 1 (Shared t) JOIN Filter y = 2 (Shared t)   =>   the same, with Filter y IN (1, 2) inside t
final class PushFiltersIntoShared extends PlanRewrite {
    /// For each shared subplan, the conjuncts of each reader.
    private final Map<Integer, List<List<Expr>>> readers = new HashMap<>();

    private final Map<Integer, RelNode> narrowed = new HashMap<>();
    private final Determinism determinism = new Determinism();
    private final Simplifier simplifier;
    private boolean changed;

    private PushFiltersIntoShared(Simplifier simplifier) {
        this.simplifier = simplifier;
    }

    /// The plan's filters must have been pushed down.
    static RelNode apply(RelNode plan, Simplifier simplifier) {
        PushFiltersIntoShared pass = new PushFiltersIntoShared(simplifier);
        pass.findReaders(plan, List.of());
        RelNode result = pass.readers.isEmpty() ? plan : pass.rewrite(plan);
        return pass.changed ? new PushFiltersDown(simplifier).rewrite(result) : plan;
    }

    private void findReaders(RelNode rel, List<Expr> above) {
        if (rel instanceof SharedScan scan) {
            List<List<Expr>> known = readers.computeIfAbsent(scan.sharedId(), _ -> new ArrayList<>());
            known.add(above);
            if (known.size() == 1) {
                findReaders(scan.definition(), List.of());
            }
        }
        List<Expr> conjuncts = rel instanceof Filter filter ? Rels.conjuncts(filter) : List.of();
        rel.getInputs().forEach(input -> findReaders(input, conjuncts));
    }

    @Override
    public RelNode rewrite(RelNode rel) {
        if (!(rel instanceof SharedScan scan)) {
            return rewriteInputs(rel);
        }
        RelNode result = narrowed.get(scan.sharedId());
        if (result == null) {
            List<Expr> wanted = determinism.holdsFor(scan.definition()) ? wanted(scan) : List.of();
            changed |= !wanted.isEmpty();
            result = new SharedScan(scan.sharedId(), scan.name(), Rels.filter(rewrite(scan.definition()), wanted));
            narrowed.put(scan.sharedId(), result);
        }
        return result;
    }

    /// One condition for each column that every reader tests, so that each can sink as far as its own column allows.
    private List<Expr> wanted(SharedScan scan) {
        List<Expr> wanted = new ArrayList<>();
        for (int column = 0; column < Columns.count(scan); column++) {
            List<Expr> alternatives = new ArrayList<>();
            for (List<Expr> conjuncts : readers.getOrDefault(scan.sharedId(), List.of(List.of()))) {
                alternatives.add(Conditions.and(onColumn(conjuncts, column)));
            }
            if (!alternatives.contains(Conditions.TRUE)) {
                Expr any = Conditions.or(alternatives.stream().distinct().toList());
                wanted.addAll(Conditions.conjuncts(simplifier.simplify(any)));
            }
        }
        return wanted;
    }

    private static List<Expr> onColumn(List<Expr> conjuncts, int column) {
        return conjuncts.stream()
                .filter(conjunct -> Columns.within(conjunct, column, column + 1) && Conditions.isHarmless(conjunct))
                .toList();
    }
}
