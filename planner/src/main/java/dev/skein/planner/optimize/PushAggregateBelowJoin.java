package dev.skein.planner.optimize;

import dev.skein.core.plan.Expr;
import dev.skein.core.plan.JoinKind;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.AggregateCalls;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.optimize.estimate.Estimator;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.PlanRewrite;
import dev.skein.planner.optimize.plan.Rels;
import dev.skein.planner.optimize.scalar.Conditions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.jspecify.annotations.Nullable;

/// Aggregates the side of a join that has many rows for each key, before the join multiplies the work.
///
///     Aggregate by p.id: count(c.x)          Aggregate by p.id: coalesce(sum(n), 0)
///       p LEFT JOIN c on p.id = c.p    =>      p LEFT JOIN on p.id = c.p
///                                                Aggregate by c.p: n = count(c.x)
///
/// The upper aggregate stays, so nothing has to be known about unique keys.
final class PushAggregateBelowJoin extends PlanRewrite {
    private static final double MIN_ROWS_PER_GROUP = 5;
    /// Below this, the join would have dropped most of the rows that the new aggregate has to read.
    private static final double MIN_JOINED_SHARE = 0.5;
    private static final double MIN_ROWS = 10_000;

    private final Estimator estimator;

    PushAggregateBelowJoin(Estimator estimator) {
        this.estimator = estimator;
    }

    @Override
    public RelNode rewrite(RelNode rel) {
        RelNode rewritten = rewriteInputs(rel);
        if (!(rewritten instanceof Aggregate aggregate) || aggregate.getGroupCount() == 0) {
            return rewritten;
        }
        RelNode input = aggregate.getInput();
        List<Expr> inputs = input instanceof Project project ? Rels.expressions(project) : Columns.of(input);
        if ((input instanceof Project project ? project.getInput() : input) instanceof HashJoin join
                && (join.kind() == JoinKind.INNER || join.kind() == JoinKind.PROBE_OUTER)
                && join.conditions().stream().allMatch(Conditions::isDeterministic)
                && inputs.stream().allMatch(Conditions::isDeterministic)
                && aggregate.getAggCallList().stream().allMatch(call -> isDivisible(call, inputs))) {
            RelNode pushed = push(aggregate, inputs, join, true);
            pushed = pushed == null ? push(aggregate, inputs, join, false) : pushed;
            return pushed == null ? aggregate : pushed;
        }
        return aggregate;
    }

    /// Partial sums of doubles would round, and those of 128-bit numbers could overflow in a group that nothing joins.
    static boolean isDivisible(AggregateCall call, List<Expr> inputs) {
        List<Expr> arguments = call.getArgList().stream().map(inputs::get).toList();
        return !call.isDistinct()
                && !call.hasFilter()
                && Columns.arePlain(arguments)
                && switch (AggregateCalls.name(call)) {
                    case "count", "min", "max" -> true;
                    case "sum" -> arguments.getFirst().type().layout() == Layout.LONG;
                    default -> false;
                };
    }

    private @Nullable RelNode push(Aggregate aggregate, List<Expr> inputs, HashJoin join, boolean intoRight) {
        RelNode side = intoRight ? join.getRight() : join.getLeft();
        int start = intoRight ? join.leftWidth() : 0;
        int end = start + Columns.count(side);
        List<AggregateCall> calls = aggregate.getAggCallList();
        if (!Rels.readBy(calls).allMatch(input -> Columns.within(inputs.get(input), start, end))) {
            return null;
        }
        List<Expr> keys = inputs.subList(0, aggregate.getGroupCount());
        BitSet read = Columns.readBy(keys);
        read.or(Columns.readBy(join.conditions()));
        List<Integer> sideKeys = read.get(start, end).stream().boxed().toList();
        List<Expr> columns = new ArrayList<>();
        sideKeys.forEach(key -> columns.add(Columns.of(side, key)));
        // Grouping would merge values that an expression above can tell apart, such as -0.0 and 0.0.
        if (sideKeys.isEmpty()
                || columns.stream()
                        .anyMatch(key -> key.type().isFloating() || key.type().equals(Type.INTERVAL))) {
            return null;
        }
        columns.addAll(Columns.of(side));
        IntUnaryOperator argument = input -> sideKeys.size() + ((Expr.Column) inputs.get(input)).index() - start;
        RelNode partial = Rels.aggregate(
                Rels.project(side, columns),
                sideKeys.size(),
                calls.stream().map(call -> Rels.renumber(call, argument)).toList());
        double rows = estimator.of(side).rows();
        if (rows < MIN_ROWS
                || rows < estimator.of(partial).rows() * MIN_ROWS_PER_GROUP
                || estimator.of(join).rows() < rows * MIN_JOINED_SHARE) {
            return null;
        }
        int growth = Columns.count(partial) - Columns.count(side);
        IntUnaryOperator position = column ->
                column < start ? column : column < end ? start + sideKeys.indexOf(column - start) : column + growth;
        RelNode joined = join.with(
                intoRight ? join.getLeft() : partial,
                intoRight ? partial : join.getRight(),
                condition -> condition.mapColumns(position));
        return combine(joined, Columns.renumber(keys, position), calls, start + sideKeys.size());
    }

    /// Aggregates the partial results, which are the columns of `joined` from `firstPartial`.
    static RelNode combine(RelNode joined, List<Expr> keys, List<AggregateCall> calls, int firstPartial) {
        List<Expr> inputs = new ArrayList<>(keys);
        List<AggregateCall> combining = new ArrayList<>();
        for (AggregateCall call : calls) {
            Expr partial = Columns.of(joined, firstPartial + combining.size());
            List<Integer> argument = List.of(inputs.size());
            if (AggregateCalls.name(call).equals("count")) {
                // A row padded by an outer join counts once in count(*), and not at all in count(column).
                Expr padded = new Expr.Literal(new Value.Int(call.getArgList().isEmpty() ? 1 : 0), Type.BIGINT);
                inputs.add(new Expr.Coalesce(List.of(partial, padded), Type.BIGINT));
                combining.add(AggregateCalls.of("sum", Type.HUGEINT, argument, false, AggregateCalls.NO_FILTER));
            } else {
                inputs.add(partial);
                combining.add(call.withArgList(argument));
            }
        }
        RelNode combined = Rels.aggregate(Rels.project(joined, inputs), keys.size(), combining);
        List<Expr> columns = Columns.of(combined);
        for (int call = 0; call < calls.size(); call++) {
            Type type = RelTypes.toType(calls.get(call).getType());
            Expr result = columns.get(keys.size() + call);
            columns.set(keys.size() + call, result.type().equals(type) ? result : new Expr.Cast(result, type, false));
        }
        return Rels.project(combined, columns);
    }
}
