package dev.skein.planner.optimize.plan;

import com.google.common.collect.ImmutableSet;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.PlanNode;
import dev.skein.planner.algebra.Exprs;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/// Reads and builds Calcite's logical nodes. It calls their constructors, since the factories consult metadata.
public final class Rels {
    /// Printers name a column by what it holds, so a field's own name only has to be unique.
    private static final List<String> FIELD_NAMES = fieldNames(64);

    private Rels() {}

    public static List<Expr> conjuncts(Filter filter) {
        return Conditions.conjuncts(Exprs.from(filter.getCondition()));
    }

    public static List<Expr> expressions(Project project) {
        return Exprs.from(project.getProjects());
    }

    /// Returns `input` itself if there is no conjunct.
    public static RelNode filter(RelNode input, List<Expr> conjuncts) {
        if (conjuncts.isEmpty()) {
            return input;
        }
        RexNode condition = Rexes.from(Conditions.and(conjuncts), input);
        return new LogicalFilter(
                input.getCluster(), input.getCluster().traitSet(), input, condition, ImmutableSet.of());
    }

    /// Returns `input` itself if the expressions are its columns, and merges with a projection below if that computes
    /// nothing twice.
    public static RelNode project(RelNode input, List<Expr> expressions) {
        if (expressions.size() == Columns.count(input) && expressions.equals(Columns.of(input))) {
            return input;
        }
        if (input instanceof Project below) {
            List<Expr> definitions = expressions(below);
            boolean picksEachOnce =
                    Columns.arePlain(expressions) && Columns.readBy(expressions).cardinality() == expressions.size();
            if (picksEachOnce || Columns.arePlain(definitions)) {
                List<Expr> merged = new ArrayList<>(expressions.size());
                expressions.forEach(expression -> merged.add(Columns.substitute(expression, definitions)));
                return project(below.getInput(), merged);
            }
        }
        List<RexNode> projects = Rexes.from(expressions, input);
        List<RelDataType> types = new ArrayList<>(projects.size());
        projects.forEach(project -> types.add(project.getType()));
        return new LogicalProject(
                input.getCluster(),
                input.getCluster().traitSet(),
                List.of(),
                input,
                projects,
                row(input, types),
                ImmutableSet.of());
    }

    /// Groups by the first `keys` columns.
    public static RelNode aggregate(RelNode input, int keys, List<AggregateCall> calls) {
        return LogicalAggregate.create(input, List.of(), ImmutableBitSet.range(keys), null, calls);
    }

    public static RelNode distinct(RelNode input) {
        return aggregate(input, Columns.count(input), List.of());
    }

    public static AggregateCall renumber(AggregateCall call, IntUnaryOperator change) {
        return call.withArgList(
                        call.getArgList().stream().map(change::applyAsInt).toList())
                .withFilter(call.hasFilter() ? change.applyAsInt(call.filterArg) : call.filterArg);
    }

    /// The input columns that the calls read.
    public static IntStream readBy(List<AggregateCall> calls) {
        return calls.stream()
                .flatMapToInt(call -> IntStream.concat(
                        call.getArgList().stream().mapToInt(Integer::intValue),
                        call.hasFilter() ? IntStream.of(call.filterArg) : IntStream.empty()));
    }

    /// The same sort over `input`, whose columns have other numbers.
    public static RelNode sort(Sort sort, RelNode input, IntUnaryOperator change) {
        List<RelFieldCollation> keys = new ArrayList<>();
        for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
            int column = change.applyAsInt(key.getFieldIndex());
            if (keys.stream().noneMatch(earlier -> earlier.getFieldIndex() == column)) {
                keys.add(key.withFieldIndex(column));
            }
        }
        return LogicalSort.create(input, RelCollations.of(keys), sort.offset, sort.fetch);
    }

    public static List<PlanNode.SortKey> keys(Sort sort) {
        return sort.getCollation().getFieldCollations().stream()
                .map(key -> new PlanNode.SortKey(
                        key.getFieldIndex(),
                        key.getDirection().isDescending(),
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST))
                .toList();
    }

    public static long offset(Sort sort) {
        return sort.offset == null ? 0 : RexLiteral.numberValue(sort.offset).longValue();
    }

    /// `Long.MAX_VALUE` if there is no limit.
    public static long limit(Sort sort) {
        return sort.fetch == null
                ? Long.MAX_VALUE
                : RexLiteral.numberValue(sort.fetch).longValue();
    }

    public static boolean dropsRows(Sort sort) {
        return offset(sort) > 0 || limit(sort) < Long.MAX_VALUE;
    }

    /// The same node over other inputs with the same columns.
    public static RelNode withInputs(RelNode rel, List<RelNode> inputs) {
        if (inputs.equals(rel.getInputs())) {
            return rel;
        }
        // Calcite's references repeat their column's nullability, which a rewrite below may have changed.
        return switch (rel) {
            case Filter filter -> filter(inputs.getFirst(), conjuncts(filter));
            case Project project -> project(inputs.getFirst(), expressions(project));
            case Aggregate aggregate ->
                aggregate(inputs.getFirst(), aggregate.getGroupCount(), aggregate.getAggCallList());
            default -> rel.copy(rel.getTraitSet(), inputs);
        };
    }

    static RelDataType row(RelNode context, List<RelDataType> types) {
        int count = types.size();
        List<String> names = count <= FIELD_NAMES.size() ? FIELD_NAMES.subList(0, count) : fieldNames(count);
        return context.getCluster().getTypeFactory().createStructType(types, names);
    }

    private static List<String> fieldNames(int count) {
        return IntStream.range(0, count).mapToObj(index -> "$" + index).toList();
    }
}
