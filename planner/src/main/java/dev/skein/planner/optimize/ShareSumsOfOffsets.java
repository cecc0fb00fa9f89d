package dev.skein.planner.optimize;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.AggregateCalls;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.PlanRewrite;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.jspecify.annotations.Nullable;

/// Makes many sums of one integer plus a constant from a single sum.
///
///     sum(x + 5)   =>   sum(x) + count(x) * ((max(x) + 5) - max(x))
///
/// The constant is added to the extreme value, so the query still fails exactly if some row overflows.
final class ShareSumsOfOffsets extends PlanRewrite {
    /// Fewer sums cost less than the aggregates that replace them.
    private static final int MIN_SUMS = 4;

    private record Offset(Expr base, Expr constant, boolean isNegative) {}

    @Override
    public RelNode rewrite(RelNode rel) {
        RelNode rewritten = rewriteInputs(rel);
        if (!(rewritten instanceof Aggregate aggregate)
                || aggregate.getAggCallList().size() < MIN_SUMS
                || !(aggregate.getInput() instanceof Project project)) {
            return rewritten;
        }
        List<Expr> inputs = Rels.expressions(project);
        Map<Expr, Integer> sums = new HashMap<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            Offset offset = offset(call, inputs);
            if (offset != null) {
                sums.merge(offset.base, 1, Integer::sum);
            }
        }
        sums.values().removeIf(count -> count < MIN_SUMS);
        return sums.isEmpty() ? aggregate : share(aggregate, project, sums);
    }

    /// The arguments that are no longer read are left for [PruneColumns].
    private static RelNode share(Aggregate aggregate, Project project, Map<Expr, Integer> sums) {
        int keys = aggregate.getGroupCount();
        List<Expr> inputs = new ArrayList<>(Rels.expressions(project));
        List<AggregateCall> calls = new ArrayList<>(aggregate.getAggCallList());
        List<Expr> results = Columns.of(aggregate);
        Map<Expr, Integer> firstColumns = new HashMap<>();
        for (int index = 0; index < aggregate.getAggCallList().size(); index++) {
            Offset offset = offset(calls.get(index), inputs);
            if (offset == null || !sums.containsKey(offset.base)) {
                continue;
            }
            Type type = offset.base.type();
            int first = firstColumns.getOrDefault(offset.base, keys + calls.size());
            if (firstColumns.putIfAbsent(offset.base, first) == null) {
                calls.add(call("sum", Type.HUGEINT, inputs.size()));
                calls.add(call("count", Type.BIGINT, inputs.size()));
                calls.add(call("min", type, inputs.size()));
                calls.add(call("max", type, inputs.size()));
                inputs.add(offset.base);
            }
            Expr extreme = new Expr.Column(first + (offset.isNegative ? 2 : 3), type);
            Expr step = wide("-", new Expr.Call("+", List.of(extreme, offset.constant), type), extreme);
            Expr added = wide("*", new Expr.Column(first + 1, Type.BIGINT), step);
            results.set(keys + index, wide("+", new Expr.Column(first, Type.HUGEINT), added));
        }
        return Rels.project(Rels.aggregate(Rels.project(project.getInput(), inputs), keys, calls), results);
    }

    private static @Nullable Offset offset(AggregateCall call, List<Expr> inputs) {
        if (AggregateCalls.name(call).equals("sum")
                && !call.isDistinct()
                && !call.hasFilter()
                && inputs.get(call.getArgList().getFirst())
                        instanceof Expr.Call(String name, List<Expr> terms, Type type)
                && name.equals("+")
                && type.isInteger()
                && type.layout() == Layout.LONG
                && terms.size() == 2
                && terms.getLast() instanceof Expr.Literal(Value.Int(long constant), Type _)
                && Conditions.isDeterministic(terms.getFirst())) {
            return new Offset(terms.getFirst(), terms.getLast(), constant < 0);
        }
        return null;
    }

    private static AggregateCall call(String name, Type result, int argument) {
        return AggregateCalls.of(name, result, List.of(argument), false, AggregateCalls.NO_FILTER);
    }

    private static Expr wide(String operator, Expr left, Expr right) {
        return new Expr.Call(operator, List.of(widen(left), widen(right)), Type.HUGEINT);
    }

    private static Expr widen(Expr number) {
        return number.type().equals(Type.HUGEINT) ? number : new Expr.Cast(number, Type.HUGEINT, false);
    }
}
