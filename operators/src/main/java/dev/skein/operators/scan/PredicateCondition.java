package dev.skein.operators.scan;

import dev.skein.core.plan.Expr;
import dev.skein.core.vector.Batch;
import dev.skein.operators.kernel.Selector;
import dev.skein.storage.RowBlock;
import java.util.List;

/// Conjuncts that kernels evaluate.
final class PredicateCondition extends BatchCondition {
    private final Expr condition;
    private final Selector selector;
    private final boolean movable;

    PredicateCondition(List<Expr> conjuncts, Selector selector, boolean movable) {
        this.condition = new Expr.And(conjuncts);
        this.selector = selector;
        this.movable = movable;
    }

    @Override
    Verdict judge(RowBlock block) {
        return Pruning.mayHold(condition, block) ? Verdict.SOME_ROWS : Verdict.NO_ROW;
    }

    @Override
    int test(Batch batch, int[] positions) {
        return selector.select(batch, positions);
    }

    @Override
    boolean isMovable() {
        return movable;
    }
}
