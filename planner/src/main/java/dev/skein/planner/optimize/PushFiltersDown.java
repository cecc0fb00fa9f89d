package dev.skein.planner.optimize;

import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.planner.algebra.ConstantRows;
import dev.skein.planner.algebra.ListExpansion;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.algebra.WindowRel;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.PlanRewrite;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import dev.skein.planner.optimize.scalar.Simplifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;

/// Moves each conjunct as near to the scans as it may go.
///
///     Filter a.k = b.k AND a.x > 1         JOIN on a.k = b.k
///       a CROSS JOIN b               =>      Filter a.x > 1 (a)
///                                            b
///
/// A conjunct that can fail moves only where it meets the same values as before: it overtakes no other conjunct, and
/// stays above a join that drops rows.
final class PushFiltersDown extends PlanRewrite {
    private record Split(List<Expr> pushed, List<Expr> kept) {}

    private final Simplifier simplifier;

    PushFiltersDown(Simplifier simplifier) {
        this.simplifier = simplifier;
    }

    @Override
    public RelNode rewrite(RelNode rel) {
        return push(rel, List.of());
    }

    private RelNode push(RelNode rel, List<Expr> conjuncts) {
        for (Expr conjunct : conjuncts) {
            if (conjunct instanceof Expr.Literal && !conjunct.equals(Conditions.TRUE)) {
                return ConstantRows.of(rel.getCluster(), RelTypes.toTypes(rel.getRowType()), List.of());
            }
        }
        return switch (rel) {
            case Filter filter -> push(filter.getInput(), concatenate(Rels.conjuncts(filter), conjuncts));
            case HashJoin join -> join(join, conjuncts);
            case Project project when !conjuncts.isEmpty() -> project(project, conjuncts);
            case Aggregate aggregate
            when aggregate.getGroupCount() > 0 ->
                through(rel, split(conjuncts, conjunct -> Columns.within(conjunct, 0, aggregate.getGroupCount())));
            case Sort sort when !Rels.dropsRows(sort) -> through(rel, split(conjuncts, _ -> true));
            case WindowRel window -> {
                Split split = split(
                        conjuncts,
                        conjunct -> Columns.readBy(conjunct).stream()
                                .allMatch(window.spec().partition()::contains));
                yield through(KeepTopRowsOfPartitions.apply(window, split.kept), split);
            }
            case ListExpansion unnest ->
                through(
                        rel,
                        split(
                                conjuncts,
                                conjunct -> Conditions.isHarmless(conjunct)
                                        && conjunct.columns().noneMatch(unnest.columns()::contains)));
            case Union _ -> through(rel, split(conjuncts, _ -> true));
            default -> Rels.filter(rewriteInputs(rel), conjuncts);
        };
    }

    private RelNode through(RelNode rel, Split split) {
        List<RelNode> inputs = new ArrayList<>();
        rel.getInputs().forEach(input -> inputs.add(push(input, split.pushed)));
        return Rels.filter(Rels.withInputs(rel, inputs), split.kept);
    }

    private RelNode project(Project project, List<Expr> conjuncts) {
        List<Expr> definitions = Rels.expressions(project);
        Split split =
                split(conjuncts, conjunct -> Columns.mayReplace(conjunct, Columns.substitute(conjunct, definitions)));
        List<Expr> below = new ArrayList<>();
        for (Expr conjunct : split.pushed) {
            below.addAll(Conditions.conjuncts(simplifier.simplify(Columns.substitute(conjunct, definitions))));
        }
        return through(project, new Split(below, split.kept));
    }

    private RelNode join(HashJoin join, List<Expr> above) {
        if (join.kind() == JoinKind.FULL_OUTER) {
            return Rels.filter(rewriteInputs(join), above);
        }
        return join.kind() == JoinKind.INNER ? innerJoin(join, above) : oneSidedJoin(join, above);
    }

    private RelNode innerJoin(HashJoin join, List<Expr> above) {
        int width = join.leftWidth();
        List<Expr> all = concatenate(join.conditions(), above);
        Set<Expr> facts = DeriveConditions.from(all, width, simplifier);
        List<Expr> left = new ArrayList<>();
        List<Expr> right = new ArrayList<>();
        List<Expr> both = new ArrayList<>();
        for (Expr fact : facts) {
            (Columns.within(fact, 0, width) ? left : isRight(fact, width) ? right : both).add(fact);
        }
        all.removeIf(facts::contains);
        RelNode pushedLeft = push(join.getLeft(), left);
        RelNode pushedRight = push(join.getRight(), Columns.shift(right, -width));
        return Rels.filter(new HashJoin(JoinKind.INNER, pushedLeft, pushedRight, both), all);
    }

    /// A join that decides each left row's fate from its matches. Whatever holds for a match may filter the right.
    private RelNode oneSidedJoin(HashJoin join, List<Expr> above) {
        int width = join.leftWidth();
        boolean semi = join.kind() == JoinKind.PROBE_SEMI;
        boolean dropsRows = semi || join.kind() == JoinKind.PROBE_ANTI;
        Split split = split(
                above,
                conjunct -> Columns.within(conjunct, 0, width) && (!dropsRows || Conditions.isHarmless(conjunct)));
        Set<Expr> ofMatches = DeriveConditions.from(concatenate(split.pushed, join.conditions()), width, simplifier);
        Set<Expr> ofResult = semi ? ofMatches : DeriveConditions.from(above, width, simplifier);
        List<Expr> implied = new ArrayList<>(ofResult);
        implied.removeIf(fact -> !Columns.within(fact, 0, width));
        List<Expr> right = new ArrayList<>(ofMatches);
        right.removeIf(fact -> !isRight(fact, width));
        List<Expr> conditions = new ArrayList<>(join.conditions());
        conditions.removeIf(condition -> right.contains(condition) || (semi && implied.contains(condition)));
        RelNode pushedLeft = push(join.getLeft(), concatenate(split.pushed, implied));
        RelNode pushedRight = push(join.getRight(), Columns.shift(right, -width));
        return Rels.filter(new HashJoin(join.kind(), pushedLeft, pushedRight, conditions, join.test()), split.kept);
    }

    private static boolean isRight(Expr condition, int leftWidth) {
        return Columns.readBy(condition).nextSetBit(0) >= leftWidth;
    }

    private static Split split(List<Expr> conjuncts, Predicate<Expr> fitsBelow) {
        Split split = new Split(new ArrayList<>(), new ArrayList<>());
        for (Expr conjunct : conjuncts) {
            boolean mayMove =
                    split.kept.isEmpty() ? Conditions.isDeterministic(conjunct) : Conditions.isHarmless(conjunct);
            (mayMove && fitsBelow.test(conjunct) ? split.pushed : split.kept).add(conjunct);
        }
        return split;
    }

    private static List<Expr> concatenate(List<Expr> first, List<Expr> second) {
        List<Expr> all = new ArrayList<>(first);
        Set<Expr> seen = new HashSet<>(first);
        for (Expr conjunct : second) {
            if (seen.add(conjunct) || !Conditions.isDeterministic(conjunct)) {
                all.add(conjunct);
            }
        }
        return all;
    }
}
