package dev.skein.planner.lower;

import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.PlanNode.HashJoin;
import dev.skein.core.plan.PlanNode.JoinKey;
import dev.skein.core.plan.TaskGraph.FilterEdge;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.functions.Failures;
import dev.skein.functions.cast.Casts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Follows one key of a join down its probe side, to every scan column that the build side's values may filter.
///
/// Each step keeps this true of a node and one of its columns: rows whose value the build side holds come out as
/// before. Other rows may vanish, and below an outer or anti join they may appear, but the join drops them all.
final class FilterEdges {
    private record Visit(int node, int column) {}

    private final int join;
    private final int key;
    private final List<FilterEdge> edges;
    private final Set<Visit> visited = new HashSet<>();

    private FilterEdges(int join, int key, List<FilterEdge> edges) {
        this.join = join;
        this.key = key;
        this.edges = edges;
    }

    /// The edges of all joins in one stage.
    static List<FilterEdge> of(PlanNode root) {
        List<FilterEdge> edges = new ArrayList<>();
        collect(root, edges);
        return edges;
    }

    private static void collect(PlanNode node, List<FilterEdge> edges) {
        if (node instanceof HashJoin join && join.kind().ignoresUnmatchedProbeRows()) {
            for (int index = 0; index < join.keys().size(); index++) {
                JoinKey key = join.keys().get(index);
                if (!key.nullsMatch()) {
                    new FilterEdges(join.id(), index, edges).trace(join.probe(), key.probeColumn(), true);
                }
            }
        }
        node.inputs().forEach(input -> collect(input, edges));
    }

    /// @param mayAddRows false below an expression that can fail, which must not meet a row that it would not have
    private void trace(PlanNode node, int column, boolean mayAddRows) {
        if (!visited.add(new Visit(node.id(), column))) {
            return;
        }
        switch (node) {
            case PlanNode.Scan scan ->
                edges.add(new FilterEdge(join, key, scan.id(), scan.columns().get(column)));
            case PlanNode.Filter filter ->
                trace(filter.input(), column, mayAddRows && !Failures.canFail(filter.condition()));
            case PlanNode.Project project -> {
                if (withoutWidening(project.expressions().get(column)) instanceof Expr.Column source) {
                    trace(project.input(), source.index(), mayAddRows && neverFail(project.expressions()));
                }
            }
            case PlanNode.Unnest unnest -> {
                if (!unnest.columns().contains(column)) {
                    trace(unnest.input(), column, mayAddRows);
                }
            }
            case PlanNode.Aggregate aggregate -> {
                if (column < aggregate.keys().size()) {
                    trace(aggregate.input(), aggregate.keys().get(column), mayAddRows);
                }
            }
            case PlanNode.Sort sort -> {
                if (sort.limit() == PlanNode.NO_LIMIT) {
                    trace(sort.input(), column, mayAddRows);
                }
            }
            case PlanNode.Window window -> {
                if (window.spec().partition().contains(column)) {
                    trace(window.input(), column, false);
                }
            }
            case PlanNode.UnionAll union -> union.inputs().forEach(input -> trace(input, column, mayAddRows));
            case HashJoin lower -> traceJoin(lower, column, mayAddRows);
            case PlanNode.Recursion _, PlanNode.WorkingTable _ -> {}
            case PlanNode.Limit _, PlanNode.Receive _, PlanNode.Values _, PlanNode.Range _ -> {}
            case PlanNode.PartialAggregate _, PlanNode.FinalAggregate _ -> {}
        }
    }

    private void traceJoin(HashJoin lower, int column, boolean mayAddRows) {
        JoinKind kind = lower.kind();
        int probeWidth = kind.emitsProbeColumns() ? lower.probe().types().size() : 0;
        boolean fromProbe = column < probeWidth;
        if (!fromProbe && kind.emitsMark()) {
            return;
        }
        int own = fromProbe ? column : column - probeWidth;
        traceSide(lower, fromProbe, own, mayAddRows);
        if (kind == JoinKind.MARK_IN) {
            // Its answer depends on build rows with other keys: whether there are any, and whether one is NULL.
            return;
        }
        for (JoinKey pair : lower.keys()) {
            if (own == (fromProbe ? pair.probeColumn() : pair.buildColumn())) {
                traceSide(lower, !fromProbe, fromProbe ? pair.buildColumn() : pair.probeColumn(), mayAddRows);
            }
        }
    }

    private void traceSide(HashJoin lower, boolean probe, int column, boolean mayAddRows) {
        boolean addsRows = switch (lower.kind()) {
            case INNER, PROBE_SEMI, BUILD_SEMI, FILTER_ONLY -> false;
            case PROBE_OUTER, SINGLE, PROBE_ANTI, MARK, MARK_IN -> !probe;
            case BUILD_OUTER, BUILD_ANTI -> probe;
            case FULL_OUTER -> true;
        };
        if (mayAddRows || !addsRows) {
            boolean neverFails = lower.kind() != JoinKind.SINGLE && neverFail(lower.residual());
            trace(probe ? lower.probe() : lower.build(), column, mayAddRows && neverFails);
        }
    }

    /// Integers of up to 64 bits are held alike, so a filter on an INTEGER cast to BIGINT also fits the INTEGER.
    private static Expr withoutWidening(Expr expression) {
        return expression instanceof Expr.Cast(Expr argument, Type type, boolean _)
                        && argument.type().isInteger()
                        && type.isInteger()
                        && type.layout() == Layout.LONG
                        && !Casts.canFail(argument.type(), type)
                ? argument
                : expression;
    }

    private static boolean neverFail(List<Expr> expressions) {
        return expressions.stream().noneMatch(Failures::canFail);
    }
}
