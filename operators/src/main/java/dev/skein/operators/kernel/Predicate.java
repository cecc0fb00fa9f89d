package dev.skein.operators.kernel;

import dev.skein.core.plan.Expr;
import dev.skein.operators.ExecutionOptions;
import java.util.List;

/// The conjuncts of one filter, ready to select rows. Thread-safe. A conjunct cannot fail on a row for which an earlier
/// one is not TRUE.
public final class Predicate {
    private final List<Term> conjuncts;
    private final Fusion fusion;

    private Predicate(List<Term> conjuncts, Fusion fusion) {
        this.conjuncts = conjuncts;
        this.fusion = fusion;
    }

    public static Predicate compile(List<Expr> conjuncts, ExecutionOptions options) {
        return new Predicate(new Terms().conjuncts(conjuncts), new Fusion(options.fuseAfterRows()));
    }

    public Selector newSelector() {
        var conjunction = new Conjunction(Branch.of(conjuncts, fusion));
        return (batch, selected) -> {
            fusion.count(batch.rowCount());
            return conjunction.select(batch, selected);
        };
    }

    /// The kernels, as they are once fused: a tree for each conjunct.
    public String describe() {
        return NodePrinter.print(Branch.nodes(Branch.of(conjuncts, fusion)));
    }
}
