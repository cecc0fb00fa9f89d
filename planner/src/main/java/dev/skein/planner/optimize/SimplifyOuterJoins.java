package dev.skein.planner.optimize;

import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.PlanRewrite;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;

/// Stops an outer join from padding a side whose NULLs a filter or join above it rejects.
///
///     Filter b.x > 1              Filter b.x > 1
///       a LEFT JOIN b      =>       a JOIN b
final class SimplifyOuterJoins extends PlanRewrite {
    private static final int ELSEWHERE = -1;

    /// A condition above, and where each of its columns is in the current node's row, or [#ELSEWHERE].
    private record Demand(Expr condition, IntUnaryOperator position) {
        Demand through(IntUnaryOperator step) {
            return new Demand(condition, column -> {
                int above = position.applyAsInt(column);
                return above == ELSEWHERE ? ELSEWHERE : step.applyAsInt(above);
            });
        }
    }

    @Override
    public RelNode rewrite(RelNode rel) {
        return rewrite(rel, List.of());
    }

    private RelNode rewrite(RelNode rel, List<Demand> demands) {
        return switch (rel) {
            case Filter filter ->
                Rels.withInputs(filter, List.of(rewrite(filter.getInput(), plus(demands, Rels.conjuncts(filter)))));
            case Project project
            when !demands.isEmpty() -> {
                List<Expr> expressions = Rels.expressions(project);
                List<Demand> below = through(
                        demands,
                        column -> expressions.get(column) instanceof Expr.Column plain ? plain.index() : ELSEWHERE);
                yield Rels.withInputs(project, List.of(rewrite(project.getInput(), below)));
            }
            case HashJoin join -> join(join, demands);
            default -> rewriteInputs(rel);
        };
    }

    private RelNode join(HashJoin join, List<Demand> demands) {
        int width = join.leftWidth();
        JoinKind kind = join.kind();
        if (kind == JoinKind.PROBE_OUTER || kind == JoinKind.FULL_OUTER) {
            boolean padsRight = !rejects(demands, column -> column >= width);
            boolean padsLeft =
                    kind == JoinKind.FULL_OUTER && !rejects(demands, column -> column >= 0 && column < width);
            if (padsLeft && !padsRight) {
                return rewrite(
                        new HashJoin(JoinKind.BUILD_OUTER, join.getLeft(), join.getRight(), join.conditions())
                                .mirrored(),
                        demands);
            }
            kind = padsLeft ? JoinKind.FULL_OUTER : padsRight ? JoinKind.PROBE_OUTER : JoinKind.INNER;
        }
        List<Demand> onPairs = plus(demands, join.conditions());
        List<Demand> onLeft = switch (kind) {
            case INNER, PROBE_SEMI -> onPairs;
            case FULL_OUTER -> List.of();
            default -> demands;
        };
        List<Demand> onRight = switch (kind) {
            case INNER -> onPairs;
            case FULL_OUTER -> List.of();
            default -> plus(List.of(), join.conditions());
        };
        RelNode left = rewrite(join.getLeft(), through(onLeft, column -> column < width ? column : ELSEWHERE));
        RelNode right =
                rewrite(join.getRight(), through(onRight, column -> column < width ? ELSEWHERE : column - width));
        return kind == join.kind()
                ? Rels.withInputs(join, List.of(left, right))
                : new HashJoin(kind, left, right, join.conditions());
    }

    private static boolean rejects(List<Demand> demands, IntPredicate columns) {
        return demands.stream()
                .anyMatch(demand -> Conditions.rejectsNulls(
                        demand.condition, column -> columns.test(demand.position.applyAsInt(column))));
    }

    private static List<Demand> plus(List<Demand> demands, List<Expr> conditions) {
        List<Demand> all = new ArrayList<>(demands);
        conditions.forEach(condition -> all.add(new Demand(condition, column -> column)));
        return all;
    }

    private static List<Demand> through(List<Demand> demands, IntUnaryOperator step) {
        List<Demand> below = new ArrayList<>(demands);
        below.replaceAll(demand -> demand.through(step));
        return below;
    }
}
