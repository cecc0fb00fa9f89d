package dev.skein.planner.optimize.estimate;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.planner.optimize.estimate.Estimate.Column;
import dev.skein.planner.optimize.estimate.JoinGraph.Input;
import dev.skein.planner.optimize.order.Costs;
import dev.skein.planner.optimize.order.JoinProblem;
import dev.skein.planner.optimize.order.JoinProblem.Condition;
import dev.skein.planner.optimize.order.JoinProblem.KeyColumn;
import dev.skein.planner.optimize.order.JoinProblem.Relation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Puts numbers on a join graph, for the search and for the operators above the joins.
public final class JoinEstimates {
    /// An anti join whose every row seems to match was still written because some do not.
    private static final double MIN_UNMATCHED_SHARE = 0.1;

    private final JoinGraph graph;
    private final List<Estimate> estimates = new ArrayList<>();
    private final Selectivity selectivity = new Selectivity(this::column);
    /// By the first column of the class.
    private final Map<Integer, List<KeyColumn>> equalKeys = new LinkedHashMap<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final JoinProblem problem;

    public JoinEstimates(JoinGraph graph, Estimator estimator) {
        this.graph = graph;
        graph.inputs().forEach(input -> estimates.add(estimator.of(input.rel())));
        graph.equalColumns().classes().forEach(members -> keysEqualTo(members.getFirst()));
        for (Expr condition : graph.conditions()) {
            conditions.add(new Condition(
                    graph.relationsOf(condition), graph.keySide(condition), selectivity.of(List.of(condition))));
        }
        List<Relation> relations = new ArrayList<>();
        for (Input input : graph.inputs()) {
            int index = relations.size();
            Estimate estimate = estimates.get(index);
            double factor = input.kind() == JoinKind.INNER ? 1 : attach(index, input);
            relations.add(new Relation(
                    estimate.rows(),
                    estimate.work(),
                    Estimator.width(input.rel()),
                    input.kind(),
                    input.requires(),
                    factor));
        }
        problem = new JoinProblem(relations, List.copyOf(equalKeys.values()), conditions);
    }

    public JoinProblem problem() {
        return problem;
    }

    /// The estimate for the graph's root.
    Estimate result() {
        double rows = problem.rows(problem.all());
        double work = rows * Costs.FETCH;
        for (Estimate input : estimates) {
            // Join filters keep an input that is larger than the result from being read in full.
            double share = Math.min(1, rows * estimates.size() / input.rows());
            work += (input.work() + Costs.probe(input.rows(), rows)) * share + input.rows() * Costs.TEST;
        }
        return new Estimate(rows * selectivity.of(graph.lateConditions()), work, index -> {
            int output = graph.outputs().get(index);
            Column column = column(output);
            for (int equal : graph.equalColumns().classOf(output)) {
                column = column.atMost(column(equal).distinct());
            }
            return column;
        });
    }

    private Column column(int column) {
        int relation = graph.relationOf(column);
        int position = graph.inputs().get(relation).columns().indexOf(column);
        return position < 0 ? Column.unknown(2) : estimates.get(relation).column(position);
    }

    private KeyColumn key(int number) {
        Column column = column(number);
        return new KeyColumn(
                graph.relationOf(number), column.domain(), column.distinct(), column.tableRows(), column.reachable());
    }

    private List<KeyColumn> keysEqualTo(int column) {
        List<Integer> members = graph.equalColumns().classOf(column);
        return equalKeys.computeIfAbsent(
                members.getFirst(),
                _ -> new ArrayList<>(members.stream().map(this::key).toList()));
    }

    /// Records the keys of a semi, anti, outer or mark join, and returns what it multiplies the left rows by.
    private double attach(int index, Input input) {
        long own = 1L << index;
        double rows = estimates.get(index).rows();
        double matched = 1;
        double keyValues = 1;
        List<Expr> residual = new ArrayList<>();
        boolean hashed = input.conditions().isEmpty() && graph.keySide(input.test()) != 0;
        for (Expr condition : input.conditions()) {
            long side = graph.keySide(condition);
            if (side == 0 || (side != own && (graph.relationsOf(condition) & ~side) != own)) {
                residual.add(condition);
                continue;
            }
            hashed = true;
            Expr.Compare equality = (Expr.Compare) condition;
            Expr left = side == own ? equality.right() : equality.left();
            Expr right = side == own ? equality.left() : equality.right();
            Column values = selectivity.column(right);
            matched *= values.distinct()
                    / Math.max(values.domain(), selectivity.column(left).domain());
            keyValues *= values.distinct();
            if (equality.comparison() == Comparison.EQUAL
                    && left instanceof Expr.Column leftColumn
                    && right instanceof Expr.Column rightColumn
                    && graph.input(graph.relationsOf(left)).kind() == JoinKind.INNER) {
                keysEqualTo(leftColumn.index()).add(key(rightColumn.index()));
            }
        }
        if (hashed) {
            conditions.add(new Condition(input.requires() | own, own, 1));
        }
        double candidates = Math.max(1, rows / keyValues);
        double passing = selectivity.of(residual);
        double withMatch = matched * (1 - Math.pow(1 - passing, candidates));
        return switch (input.kind()) {
            case PROBE_SEMI -> withMatch;
            case PROBE_ANTI -> Math.max(MIN_UNMATCHED_SHARE, 1 - withMatch);
            case PROBE_OUTER -> matched * candidates * passing + 1 - withMatch;
            default -> 1;
        };
    }
}
