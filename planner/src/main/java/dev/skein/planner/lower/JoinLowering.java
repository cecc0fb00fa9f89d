package dev.skein.planner.lower;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.PlanNode.JoinKey;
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
        int probeWidth = join.leftWidth();
        int buildWidth = Columns.count(join.getRight());
        int addedToProbe = probeColumns.size() - probeWidth;
        PlanNode joined = new PlanNode.HashJoin(
                ids.getAsInt(),
                kind,
                addedToProbe == 0 ? probe : project(probe, probeColumns),
                buildColumns.size() == buildWidth ? build : project(build, buildColumns),
                List.copyOf(keys),
                List.copyOf(Columns.renumber(residual, column -> column < probeWidth ? column : column + addedToProbe)));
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
        // A key is computed for every row of its side. So one that can fail serves only where there is no other, and
        // not after a condition on one side, which may be its guard.
        boolean hasHarmlessKey = join.conditions().stream()
                .anyMatch(condition -> join.key(condition) != null && Conditions.isHarmless(condition));
        for (Expr condition : join.conditions()) {
            HashJoin.Key key = join.key(condition);
            if (key != null
                    && (hasHarmlessKey ? Conditions.isHarmless(condition) : residual.stream().allMatch(this::spans))) {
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
