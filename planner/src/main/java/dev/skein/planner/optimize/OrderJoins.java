package dev.skein.planner.optimize;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.planner.optimize.estimate.Estimator;
import dev.skein.planner.optimize.estimate.JoinEstimates;
import dev.skein.planner.optimize.estimate.JoinGraph;
import dev.skein.planner.optimize.order.JoinSearch;
import dev.skein.planner.optimize.order.JoinTree;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.PlanRewrite;
import dev.skein.planner.optimize.plan.Rels;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;

/// Rebuilds each group of adjacent joins as the cheapest tree that the search finds, with the build sides chosen.
///
///     (small CROSS JOIN tiny) JOIN large   =>   (large JOIN small) JOIN tiny
final class OrderJoins extends PlanRewrite {
    /// A part of the new tree, and the graph's number for each of its columns.
    private record Built(RelNode rel, List<Integer> columns) {
        IntUnaryOperator position() {
            return columns::indexOf;
        }
    }

    private final Estimator estimator;

    OrderJoins(Estimator estimator) {
        this.estimator = estimator;
    }

    @Override
    public RelNode rewrite(RelNode rel) {
        if (JoinGraph.isRoot(rel)) {
            JoinGraph graph = new JoinGraph(rel);
            JoinTree tree = JoinSearch.cheapest(new JoinEstimates(graph, estimator).problem());
            Built built = build(tree, graph, new ArrayList<>(graph.conditions()));
            RelNode filtered = Rels.filter(built.rel, Columns.renumber(graph.lateConditions(), built.position()));
            List<Expr> columns = new ArrayList<>();
            graph.outputs().forEach(column -> columns.add(Columns.of(filtered, built.columns.indexOf(column))));
            return Rels.project(filtered, columns);
        }
        RelNode rewritten = rewriteInputs(rel);
        boolean buildsLargerSide = rel instanceof HashJoin full
                && estimator.of(full.getLeft()).rows()
                        < estimator.of(full.getRight()).rows();
        return buildsLargerSide ? ((HashJoin) rewritten).mirrored() : rewritten;
    }

    /// Takes from `pending` each condition as soon as its columns are there.
    private Built build(JoinTree tree, JoinGraph graph, List<Expr> pending) {
        if (!(tree instanceof JoinTree.Join join)) {
            JoinGraph.Input input = graph.input(tree.relations());
            return new Built(rewrite(input.rel()), input.columns());
        }
        Built probe = build(join.probe(), graph, pending);
        Built build = build(join.build(), graph, pending);
        List<Integer> pair = new ArrayList<>(probe.columns);
        pair.addAll(build.columns);
        List<Expr> ready = new ArrayList<>();
        for (Expr condition : pending) {
            if ((graph.relationsOf(condition) & ~join.relations()) == 0) {
                ready.add(condition);
            }
        }
        pending.removeAll(ready);
        JoinKind kind = join.kind();
        if (kind == JoinKind.INNER) {
            ready.addAll(0, keys(graph, probe, build));
            return new Built(new HashJoin(kind, probe.rel, build.rel, Columns.renumber(ready, pair::indexOf)), pair);
        }
        boolean mirrored = kind == JoinKind.BUILD_OUTER || !kind.emitsProbeColumns();
        JoinGraph.Input attached = graph.input((mirrored ? join.probe() : join.build()).relations());
        RelNode joined = new HashJoin(
                kind,
                probe.rel,
                build.rel,
                Columns.renumber(attached.conditions(), pair::indexOf),
                attached.test().mapColumns(pair::indexOf));
        List<Integer> columns = new ArrayList<>(kind.emitsProbeColumns() ? probe.columns : List.of());
        columns.addAll(kind.emitsBuildColumns() ? build.columns : List.of());
        columns.addAll(kind.emitsMark() ? List.of(attached.mark()) : List.of());
        return new Built(Rels.filter(joined, Columns.renumber(ready, columns::indexOf)), columns);
    }

    /// One equality for each class of equal columns that both sides hold.
    private static List<Expr> keys(JoinGraph graph, Built probe, Built build) {
        List<Expr> keys = new ArrayList<>();
        for (List<Integer> equal : graph.equalColumns().classes()) {
            for (Expr ofProbe : representatives(graph, probe, equal)) {
                for (Expr ofBuild : representatives(graph, build, equal)) {
                    keys.add(new Expr.Compare(Comparison.EQUAL, ofProbe, ofBuild));
                }
            }
        }
        return keys;
    }

    /// The side's first member of the class, which is the one nearest to the streaming scan; or all its members, if
    /// they are of one relation, so that no join has compared them yet.
    private static List<Expr> representatives(JoinGraph graph, Built side, List<Integer> equal) {
        List<Expr> members = new ArrayList<>();
        long relations = 0;
        for (int position = 0; position < side.columns.size(); position++) {
            int column = side.columns.get(position);
            if (equal.contains(column)) {
                members.add(
                        new Expr.Column(column, Columns.of(side.rel, position).type()));
                relations |= 1L << graph.relationOf(column);
            }
        }
        return Long.bitCount(relations) > 1 ? members.subList(0, 1) : members;
    }
}
