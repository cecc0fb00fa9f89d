package dev.skein.operators.kernel;

import dev.skein.core.plan.Expr;
import dev.skein.operators.ExecutionOptions;
import java.util.List;

/// The conjuncts of one filter, ready to select rows. Thread-safe. A conjunct cannot fail on a row for which an earlier
/// one is not TRUE.
public final class Predicate {
    private final List<Term> conjuncts;
    private final long fuseAfterRows;

    private Predicate(List<Term> conjuncts, long fuseAfterRows) {
        this.conjuncts = conjuncts;
        this.fuseAfterRows = fuseAfterRows;
    }

    public static Predicate compile(List<Expr> conjuncts, ExecutionOptions options) {
        return new Predicate(new Terms().conjuncts(conjuncts), options.fuseAfterRows());
    }

    public Selector newSelector() {
        return new Conjunction(Branch.of(conjuncts, fuseAfterRows));
    }

    /// The kernels, as they are once fused: a tree for each conjunct.
    public String describe() {
        return NodePrinter.print(Branch.nodes(Branch.of(conjuncts, fuseAfterRows)));
    }
}
