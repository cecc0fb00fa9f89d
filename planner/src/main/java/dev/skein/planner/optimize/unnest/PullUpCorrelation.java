package dev.skein.planner.optimize.unnest;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// The direct way to decorrelate: lifts the conditions on outer columns out of a subquery, to be the join's.
///
///     Aggregate max(x)                  join on k = outer.k
///       Filter k = outer.k AND p   =>     Aggregate by k: max(x)
///         Scan t                            Filter p
///                                             Scan t
///
/// They rise through filters and projections, and equalities also through aggregates.
final class PullUpCorrelation {
    private final Unnesting unnesting;
    private final Scope scope;
    private final int outerWidth;

    PullUpCorrelation(Unnesting unnesting, Scope scope, int outerWidth) {
        this.unnesting = unnesting;
        this.scope = scope;
        this.outerWidth = outerWidth;
    }

    /// Null if the subquery needs [JoinWithDomain].
    @Nullable
    Subquery pull(RelNode rel) {
        if (!unnesting.isCorrelated(rel)) {
            return whole(unnesting.uncorrelated(rel), List.of());
        }
        if (rel instanceof Filter filter && !unnesting.isCorrelated(filter.getInput())) {
            return split(filter);
        }
        Subquery input = rel.getInputs().size() == 1 ? pull(rel.getInput(0)) : null;
        if (input == null || (input.padded() && !(rel instanceof Project))) {
            return null;
        }
        return switch (rel) {
            case Project project -> {
                List<Expr> outputs = over(input, project.getProjects());
                yield outputs == null ? null : new Subquery(input.rel(), outputs, input.conditions(), input.padded());
            }
            case Filter filter -> {
                List<Expr> conjuncts = over(input, OuterRow.conjuncts(filter));
                if (conjuncts == null) {
                    yield null;
                }
                List<Expr> conditions = new ArrayList<>(input.conditions());
                conjuncts.forEach(conjunct -> conditions.addAll(Conditions.conjuncts(conjunct)));
                yield new Subquery(input.rel(), input.outputs(), conditions, false);
            }
            case Aggregate aggregate -> aggregate(aggregate, input);
            default -> null;
        };
    }

    private Subquery whole(RelNode rel, List<Expr> conditions) {
        return new Subquery(rel, Columns.shift(Columns.of(rel), outerWidth), conditions, false);
    }

    private @Nullable Subquery split(Filter filter) {
        List<RexNode> local = new ArrayList<>();
        List<Expr> lifted = new ArrayList<>();
        for (RexNode conjunct : OuterRow.conjuncts(filter)) {
            boolean correlated =
                    !unnesting.correlations().of(List.of(conjunct), filter).isEmpty();
            if (Correlations.hasSubquery(List.of(conjunct))) {
                if (correlated) {
                    return null;
                }
                local.add(conjunct);
                continue;
            }
            Expr condition = convert(conjunct);
            // One that can fail must stay behind those that have been lifted.
            if (correlated || (!lifted.isEmpty() && !Conditions.isHarmless(condition))) {
                lifted.addAll(Conditions.conjuncts(condition));
            } else {
                local.add(conjunct);
            }
        }
        // Factoring an OR may have left parts that read no outer column.
        List<Expr> factored = lifted.stream()
                .filter(condition -> isInner(condition) && Conditions.isHarmless(condition))
                .toList();
        lifted.removeAll(factored);
        RelNode filtered = JoinWithDomain.withoutDomain(unnesting)
                .row(filter, filter.getInput())
                .filter(local);
        return whole(Rels.filter(filtered, Columns.shift(factored, -outerWidth)), lifted);
    }

    private Expr convert(RexNode expression) {
        return unnesting.simplify(scope.convert(expression, outerWidth));
    }

    /// Rewrites expressions over the outputs of `input`. Null if they hold a subquery, or must not be repeated.
    private @Nullable List<Expr> over(Subquery input, List<RexNode> expressions) {
        if (Correlations.hasSubquery(expressions)) {
            return null;
        }
        List<Expr> rewritten = new ArrayList<>();
        for (RexNode expression : expressions) {
            Expr original = convert(expression);
            rewritten.add(substitute(original, input.outputs()));
            if (!Columns.mayReplace(original, rewritten.getLast())) {
                return null;
            }
        }
        return rewritten;
    }

    private Expr substitute(Expr expression, List<Expr> outputs) {
        return expression instanceof Expr.Column column && column.index() >= outerWidth
                ? outputs.get(column.index() - outerWidth)
                : expression.mapChildren(child -> substitute(child, outputs));
    }

    private @Nullable Subquery aggregate(Aggregate aggregate, Subquery input) {
        List<Expr> inputs = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        for (Expr condition : input.conditions()) {
            if (!(condition instanceof Expr.Compare(Comparison comparison, Expr left, Expr right))
                    || (comparison != Comparison.EQUAL && comparison != Comparison.NOT_DISTINCT)) {
                return null;
            }
            Expr inner = isInner(left) ? left : right;
            Expr outer = isInner(left) ? right : left;
            if (!Columns.within(outer, 0, outerWidth)) {
                return null;
            }
            conditions.add(
                    new Expr.Compare(comparison, outer, new Expr.Column(outerWidth + inputs.size(), inner.type())));
            inputs.add(inner);
        }
        int extra = inputs.size();
        inputs.addAll(input.outputs());
        // Every group is computed, also those that no outer row asks for, so none of this may fail.
        if (!inputs.stream().allMatch(value -> isInner(value) && Conditions.isHarmless(value))) {
            return null;
        }
        List<AggregateCall> calls = aggregate.getAggCallList().stream()
                .map(call -> Rels.renumber(call, column -> column + extra))
                .toList();
        RelNode grouped = Rels.aggregate(
                Rels.project(input.rel(), Columns.shift(inputs, -outerWidth)),
                extra + aggregate.getGroupCount(),
                calls);
        List<Expr> outputs = Columns.shift(Columns.of(grouped, extra, Columns.count(grouped)), outerWidth);
        boolean padded = aggregate.getGroupCount() == 0;
        return new Subquery(grouped, padded ? Subquery.overNoRows(calls, outputs) : outputs, conditions, padded);
    }

    private boolean isInner(Expr expression) {
        return Columns.within(expression, outerWidth, Integer.MAX_VALUE);
    }
}
