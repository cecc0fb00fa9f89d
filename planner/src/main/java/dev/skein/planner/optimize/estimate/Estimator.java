package dev.skein.planner.optimize.estimate;

import dev.skein.core.plan.ColumnStatistics;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.planner.TableSource;
import dev.skein.planner.algebra.AggregateCalls;
import dev.skein.planner.algebra.ConstantRows;
import dev.skein.planner.algebra.ListExpansion;
import dev.skein.planner.algebra.RangeScan;
import dev.skein.planner.algebra.Recursion;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.algebra.SourceScan;
import dev.skein.planner.algebra.WindowRel;
import dev.skein.planner.algebra.WorkingScan;
import dev.skein.planner.optimize.estimate.Estimate.Column;
import dev.skein.planner.optimize.order.Costs;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;

/// Estimates the nodes of one plan, each once.
public final class Estimator {
    private static final double ELEMENTS_IN_A_LIST = 8;

    /// What a text column costs to store, in numbers.
    private static final double TEXT_WIDTH = 4;

    /// Nothing is known of a recursion until it runs.
    private static final double ROWS_PER_ROUND = 100;

    private static final double ROUNDS = 10;

    private final IdentityHashMap<RelNode, Estimate> known = new IdentityHashMap<>();

    public Estimate of(RelNode rel) {
        Estimate estimate = known.get(rel);
        if (estimate == null) {
            Estimate derived = derive(rel);
            estimate = new Estimate(derived.rows(), derived.work(), remembered(derived.columns()));
            known.put(rel, estimate);
        }
        return estimate;
    }

    /// The size of a stored row, in numbers.
    public static double width(RelNode rel) {
        double width = 0;
        for (Type type : RelTypes.toTypes(rel.getRowType())) {
            width += type.layout() == Layout.BYTES ? TEXT_WIDTH : 1;
        }
        return width;
    }

    private static IntFunction<Column> remembered(IntFunction<Column> columns) {
        Map<Integer, Column> known = new HashMap<>();
        return index -> known.computeIfAbsent(index, columns::apply);
    }

    private Estimate derive(RelNode rel) {
        if (JoinGraph.isRoot(rel)) {
            return new JoinEstimates(new JoinGraph(rel), this).result();
        }
        return switch (rel) {
            case SourceScan scan -> scan(scan.source());
            case ConstantRows constants -> opaque(constants.rows().size());
            case RangeScan range -> opaque((double) range.count());
            case SharedScan scan -> {
                Estimate definition = of(scan.definition());
                yield new Estimate(
                        definition.rows(), 0, index -> definition.column(index).unreachable());
            }
            case WorkingScan _ -> opaque(ROWS_PER_ROUND);
            case Recursion recursion -> {
                double rows = of(recursion.getLeft()).rows()
                        + ROUNDS * of(recursion.getRight()).rows();
                yield new Estimate(rows, ROUNDS * Costs.aggregate(rows, rows), _ -> Column.unknown(rows));
            }
            case Filter filter -> filter(filter);
            case Project project -> {
                Estimate input = of(project.getInput());
                List<Expr> expressions = Rels.expressions(project);
                Selectivity values = new Selectivity(input::column);
                yield new Estimate(input.rows(), input.work(), index -> values.column(expressions.get(index)));
            }
            case ListExpansion unnest -> {
                Estimate input = of(unnest.getInput());
                double rows = input.rows() * ELEMENTS_IN_A_LIST;
                yield new Estimate(
                        rows,
                        input.work(),
                        index -> unnest.columns().contains(index) ? Column.unknown(rows) : input.column(index));
            }
            case Aggregate aggregate -> aggregate(aggregate);
            case Sort sort -> {
                Estimate input = of(sort.getInput());
                double rows = Math.min(input.rows() - (double) Rels.offset(sort), (double) Rels.limit(sort));
                yield Rels.dropsRows(sort)
                        ? new Estimate(
                                rows, input.work(), index -> input.column(index).unreachable())
                        : input;
            }
            case WindowRel window -> window(window);
            case Union union -> union(union.getInputs().stream().map(this::of).toList());
            default -> fullJoin(of(rel.getInput(0)), of(rel.getInput(1)), Columns.count(rel.getInput(0)));
        };
    }

    private static Estimate opaque(double rows) {
        return new Estimate(rows, 0, _ -> Column.unknown(rows));
    }

    private static Estimate scan(TableSource table) {
        double rows = (double) table.rowCount();
        return new Estimate(rows, rows * Costs.FETCH, index -> {
            ColumnStatistics statistics = table.statistics(index);
            double distinct = Math.min(rows, statistics.distinctCount());
            Type type = table.spec().columns().get(index).type();
            double low = type.isNumeric() ? Selectivity.number(statistics.min(), type) : Double.NaN;
            double mean = low >= 0 ? (low + Selectivity.number(statistics.max(), type)) / 2 : 0;
            return new Column(distinct, distinct, rows, true, mean);
        });
    }

    private Estimate filter(Filter filter) {
        Estimate input = of(filter.getInput());
        Selectivity guess = new Selectivity(input::column);
        boolean onScan = filter.getInput() instanceof SourceScan;
        ToDoubleFunction<List<Expr>> selectivity =
                filter.getInput() instanceof SourceScan scan ? terms -> sample(scan.source(), terms, guess) : guess::of;
        List<Expr> conjuncts = Rels.conjuncts(filter);
        double share = selectivity.applyAsDouble(conjuncts);
        return new Estimate(input.rows() * share, input.work() * (onScan ? share : 1), index -> {
            List<Expr> own = new ArrayList<>(conjuncts);
            own.removeIf(conjunct -> !Columns.within(conjunct, index, index + 1));
            double ownShare =
                    own.isEmpty() ? 1 : own.size() == conjuncts.size() ? share : selectivity.applyAsDouble(own);
            return input.column(index).narrowed(ownShare).thinned(input.rows() * ownShare, share / ownShare);
        });
    }

    private static double sample(TableSource table, List<Expr> conjuncts, Selectivity guess) {
        double sampled = table.selectivity(Conditions.and(conjuncts));
        // A sample with at most one hit gives only an upper bound.
        boolean belowResolution = table.rowCount() > Batch.MAX_ROWS && sampled * Batch.MAX_ROWS < 1.5;
        return belowResolution ? Math.min(sampled, guess.of(conjuncts)) : sampled;
    }

    private Estimate aggregate(Aggregate aggregate) {
        Estimate input = of(aggregate.getInput());
        int keys = aggregate.getGroupCount();
        double combinations = 1;
        for (int key = 0; key < keys && combinations < input.rows(); key++) {
            combinations *= input.column(key).distinct();
        }
        double groups = Math.min(combinations, input.rows());
        return new Estimate(groups, input.work() + Costs.aggregate(input.rows(), groups), index -> {
            if (index < keys) {
                return input.column(index);
            }
            AggregateCall call = aggregate.getAggCallList().get(index - keys);
            double perRow = switch (AggregateCalls.name(call)) {
                case "count" -> 1;
                case "sum" -> input.column(call.getArgList().getFirst()).mean();
                default -> 0;
            };
            return new Column(groups, groups, groups, false, perRow * input.rows() / groups);
        });
    }

    private Estimate window(WindowRel window) {
        Estimate input = of(window.getInput());
        return new Estimate(input.rows(), input.work(), index -> {
            if (index >= window.inputWidth()) {
                return Column.unknown(input.rows());
            }
            return window.spec().partition().contains(index)
                    ? input.column(index)
                    : input.column(index).unreachable();
        });
    }

    private static Estimate union(List<Estimate> inputs) {
        double rows = inputs.stream().mapToDouble(Estimate::rows).sum();
        return new Estimate(rows, inputs.stream().mapToDouble(Estimate::work).sum(), index -> {
            Column all = new Column(1, 1, 0, false);
            for (Estimate input : inputs) {
                Column part = input.column(index);
                all = new Column(
                        Math.max(all.domain(), part.domain()),
                        all.distinct() + part.distinct(),
                        all.tableRows() + part.tableRows(),
                        all.reachable() || part.reachable());
            }
            return all;
        });
    }

    private static Estimate fullJoin(Estimate left, Estimate right, int leftWidth) {
        return new Estimate(
                Math.max(left.rows(), right.rows()),
                left.work() + right.work(),
                index -> index < leftWidth ? left.column(index) : right.column(index - leftWidth));
    }
}
