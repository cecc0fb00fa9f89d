package dev.skein.planner.optimize;

import dev.skein.core.plan.Expr;
import dev.skein.planner.algebra.Exprs;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.PlanRewrite;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import dev.skein.planner.optimize.scalar.Simplifier;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;

/// Applies the scalar rewrites to every expression of a plan.
final class SimplifyExpressions extends PlanRewrite {
    private final Simplifier simplifier;

    SimplifyExpressions(Simplifier simplifier) {
        this.simplifier = simplifier;
    }

    @Override
    public RelNode rewrite(RelNode rel) {
        return switch (rel) {
            case Filter filter ->
                Rels.filter(
                        rewrite(filter.getInput()),
                        Conditions.conjuncts(simplifier.simplify(Exprs.from(filter.getCondition()))));
            case Project project -> {
                List<Expr> expressions = new ArrayList<>(Rels.expressions(project));
                expressions.replaceAll(simplifier::simplify);
                yield Rels.project(rewrite(project.getInput()), expressions);
            }
            case HashJoin join -> join.with(rewrite(join.getLeft()), rewrite(join.getRight()), simplifier::simplify);
            default -> rewriteInputs(rel);
        };
    }
}
