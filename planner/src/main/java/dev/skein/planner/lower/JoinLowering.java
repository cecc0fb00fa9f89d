package dev.skein.planner.lower;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.PlanNode.JoinKey;
import dev.skein.core.type.Type;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/// Divides one join's conditions into hash keys and a residual. A key that is not a plain column is computed below the
/// join, and dropped above it.
final class JoinLowering {
    private final HashJoin join;
    private final IntSupplier ids;
    private final List<Expr> probeColumns;
    private final List<Expr> buildColumns;
    private final List<JoinKey> keys = new ArrayList<>();
    private final List<Expr> residual = new ArrayList<>();

    JoinLowering(HashJoin join, IntSupplier ids) {
        this.join = join;
        this.ids = ids;
        probeColumns = Columns.of(join.getLeft());
        buildColumns = Columns.of(join.getRight());
    }

    PlanNode lower(PlanNode probe, PlanNode build) {
        JoinKind kind = divideConditions();
        List<Expr> bounds = keys.isEmpty() ? takeBounds() : List.of();
        int probeWidth = join.leftWidth();
        int buildWidth = Columns.count(join.getRight());
        int addedToProbe = probeColumns.size() - probeWidth;
        residual.replaceAll(term -> term.mapColumns(column -> column < probeWidth ? column : column + addedToProbe));
        residual.addAll(0, bounds);
        PlanNode joined = new PlanNode.HashJoin(
                ids.getAsInt(),
                kind,
                addedToProbe == 0 ? probe : project(probe, probeColumns),
                buildColumns.size() == buildWidth ? build : project(build, buildColumns),
                List.copyOf(keys),
                List.copyOf(residual));
        boolean emitsAdded = (kind.emitsProbeColumns() && addedToProbe > 0)
                || (kind.emitsBuildColumns() && buildColumns.size() > buildWidth);
        if (!emitsAdded) {
            return joined;
        }
        return project(
                joined,
                Columns.renumber(
                        Columns.of(join),
                        column -> column < probeWidth || !kind.emitsProbeColumns() ? column : column + addedToProbe));
    }

    private JoinKind divideConditions() {
        HashJoin.Key tested = join.key(join.test());
        if (join.conditions().isEmpty() && tested != null && !tested.nullsMatch()) {
            addKey(tested);
            return JoinKind.MARK_IN;
        }
        // A key is computed for every row of its side. So one that can fail serves only where there is no other, or
        // where it only adds a small constant, and not after a condition on one side, which may be its guard.
        boolean hasHarmlessKey = join.conditions().stream()
                .anyMatch(condition -> join.key(condition) != null && Conditions.isHarmless(condition));
        for (Expr condition : join.conditions()) {
            HashJoin.Key key = join.key(condition);
            boolean isWorthTheRisk = !hasHarmlessKey || Conditions.isOffsetEquality(condition);
            if (key != null
                    && ((hasHarmlessKey && Conditions.isHarmless(condition))
                            || (isWorthTheRisk && residual.stream().allMatch(this::spans)))) {
                addKey(key);
            } else if (join.kind().emitsMark()) {
                // Only the test may make a mark NULL.
                residual.add(new Expr.Compare(Comparison.NOT_DISTINCT, condition, Conditions.TRUE));
            } else {
                residual.add(condition);
            }
        }
        residual.addAll(Conditions.conjuncts(join.test()));
        return join.kind();
    }

    /// Takes the inequalities between the sides from the residual, and gives them back over plain columns, by which the
    /// join can search. Like a key, one that can fail does not overtake what may be its guard.
    private List<Expr> takeBounds() {
        record Bound(int probe, Comparison comparison, int build, Type type) {}
        List<Bound> bounds = new ArrayList<>();
        boolean first = true;
        for (Expr condition : List.copyOf(residual)) {
            HashJoin.Key sides = join.kind().emitsMark()
                            || !(condition instanceof Expr.Compare compare)
                            || !compare.comparison().orders()
                    ? null
                    : join.key(new Expr.Compare(Comparison.EQUAL, compare.left(), compare.right()));
            if (sides == null || !spans(condition) || !(first || Conditions.isHarmless(condition))) {
                first = false;
                continue;
            }
            Expr.Compare bound = (Expr.Compare) condition;
            boolean straight = Columns.within(bound.left(), 0, join.leftWidth());
            bounds.add(new Bound(
                    place(sides.left(), probeColumns),
                    straight ? bound.comparison() : bound.comparison().mirrored(),
                    place(sides.right(), buildColumns),
                    sides.left().type()));
            residual.remove(condition);
        }
        return bounds.stream()
                .<Expr>map(bound -> new Expr.Compare(
                        bound.comparison,
                        new Expr.Column(bound.probe, bound.type),
                        new Expr.Column(probeColumns.size() + bound.build, bound.type)))
                .toList();
    }

    private boolean spans(Expr condition) {
        return !Columns.within(condition, 0, join.leftWidth())
                && !Columns.within(condition, join.leftWidth(), Integer.MAX_VALUE);
    }

    private void addKey(HashJoin.Key key) {
        keys.add(new JoinKey(place(key.left(), probeColumns), place(key.right(), buildColumns), key.nullsMatch()));
    }

    private static int place(Expr key, List<Expr> columns) {
        if (!columns.contains(key)) {
            columns.add(key);
        }
        return columns.indexOf(key);
    }

    private PlanNode project(PlanNode input, List<Expr> expressions) {
        return new PlanNode.Project(ids.getAsInt(), input, List.copyOf(expressions));
    }
}
