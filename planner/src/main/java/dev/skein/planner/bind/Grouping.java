package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.functions.Signature;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.planner.algebra.AggregateCalls;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// The keys and aggregates of one SELECT.
///
/// Whether a SELECT aggregates is known only once all its clauses are bound. So they are bound over the FROM clause,
/// with aggregate number `n` standing as the column `scope.width() + n`, and then lifted above the aggregation.
final class Grouping {
    private record Call(Signature signature, List<RexNode> arguments, boolean distinct, @Nullable RexNode filter) {}

    private final Scope scope;
    private final Map<RexNode, Integer> keys = new LinkedHashMap<>();
    private final Map<Call, Integer> calls = new LinkedHashMap<>();
    private final List<String> callNames = new ArrayList<>();

    Grouping(Scope scope) {
        this.scope = scope;
    }

    boolean isEmpty() {
        return keys.isEmpty() && calls.isEmpty();
    }

    boolean isKey(RexNode expression) {
        return keys.containsKey(expression);
    }

    boolean holdsAggregate(RexNode expression) {
        return Correlations.columnsRead(expression, scope).length() > scope.width();
    }

    void addKey(RexNode key, Position position) {
        if (holdsAggregate(key)) {
            throw position.bindError("An aggregate is not allowed in GROUP BY");
        }
        keys.putIfAbsent(key, keys.size());
    }

    RexNode aggregate(Expression.Call syntax, ExpressionBinder outside) {
        Position position = syntax.position();
        ExpressionBinder inside = outside.in(Clause.of("an aggregate", null, outside.clause().items()));
        List<Operand> operands = inside.operands(syntax.arguments());
        List<Type> types = operands.stream().map(Operand::type).toList();
        Signature signature = position.locating(() -> Aggregates.resolve(syntax.name(), types));
        List<RexNode> arguments = new ArrayList<>();
        for (Operand operand : operands) {
            arguments.add(Coercer.cast(operand, signature.parameters().get(arguments.size())));
            if (syntax.distinct()) {
                Coercer.requireComparable(operand.type(), "Comparing", position);
            }
        }
        RexNode filter = syntax.filter() == null ? null : Calls.isTrue(inside.condition(syntax.filter()));
        refuseOuterAggregate(arguments, filter, position);
        int number = calls.computeIfAbsent(new Call(signature, arguments, syntax.distinct(), filter), _ -> {
            callNames.add(outside.binding().dialect().columnName(syntax));
            return callNames.size() - 1;
        });
        return new RexInputRef(scope.width() + number, RelTypes.of(signature.result()));
    }

    /// The aggregation of `input`, which has the scope's columns: first the keys, then the aggregates.
    RelNode plan(RelNode input) {
        Map<RexNode, Integer> inputs = new LinkedHashMap<>(keys);
        List<AggregateCall> planned = new ArrayList<>();
        for (Call call : calls.keySet()) {
            List<Integer> arguments =
                    call.arguments.stream().map(argument -> number(inputs, argument)).toList();
            int filter = call.filter == null ? AggregateCalls.NO_FILTER : number(inputs, call.filter);
            planned.add(AggregateCalls.of(call.signature.name(), call.signature.result(), arguments, call.distinct, filter)
                    .withName(callNames.get(planned.size())));
        }
        if (keys.isEmpty() && planned.isEmpty()) {
            planned.add(AggregateCalls.of("count", Type.BIGINT, List.of(), false, AggregateCalls.NO_FILTER));
        }
        RelNode projected = inputs.isEmpty() ? input : Plans.project(input, List.copyOf(inputs.keySet()), null, scope);
        return Plans.aggregate(projected, keys.size(), planned);
    }

    /// Rewrites an expression to read `aggregation`, which [#plan] made. Its subqueries still read the scope's
    /// variable, but by the aggregation's column numbers.
    RexNode lift(RexNode expression, RelNode aggregation, Position position) {
        return Correlations.replace(liftColumns(expression, aggregation, position), scope, (access, column) -> {
            Integer key = keys.get(RexInputRef.of(column, scope.plan().getRowType()));
            if (key == null) {
                throw ungrouped(access, column, position);
            }
            return scope.readFromSubquery(aggregation, key);
        });
    }

    private RexNode liftColumns(RexNode expression, RelNode aggregation, Position position) {
        Integer key = keys.get(expression);
        if (key != null) {
            return RexInputRef.of(key, aggregation.getRowType());
        }
        if (expression instanceof RexInputRef column) {
            if (column.getIndex() < scope.width()) {
                throw ungrouped(column, column.getIndex(), position);
            }
            return RexInputRef.of(keys.size() + column.getIndex() - scope.width(), aggregation.getRowType());
        }
        if (!(expression instanceof RexCall call) || call.getOperands().isEmpty()) {
            return expression;
        }
        List<RexNode> operands = new ArrayList<>();
        for (RexNode operand : call.getOperands()) {
            operands.add(liftColumns(operand, aggregation, position));
        }
        return call.clone(call.getType(), operands);
    }

    /// By the standard, an aggregate of outer columns alone belongs to the outer query.
    private void refuseOuterAggregate(List<RexNode> arguments, @Nullable RexNode filter, Position position) {
        List<RexNode> inputs = new ArrayList<>(arguments);
        if (filter != null) {
            inputs.add(filter);
        }
        if (inputs.stream().allMatch(input -> Correlations.columnsRead(input, scope).isEmpty())
                && inputs.stream().anyMatch(Correlations::readsOuterColumns)) {
            throw position.unsupported(
                    "An aggregate of an outer query's columns inside a subquery", "Compute it in a derived table");
        }
    }

    private SkeinException ungrouped(RexNode reference, int column, Position position) {
        String name = scope.nameOf(column);
        return scope.positionOf(reference, position)
                .error(
                        ErrorCode.BINDER,
                        "The column " + Names.quote(name) + " is neither grouped nor aggregated",
                        "Add it to GROUP BY, or write any_value(" + name + ")");
    }

    private static int number(Map<RexNode, Integer> inputs, RexNode input) {
        inputs.putIfAbsent(input, inputs.size());
        return inputs.getOrDefault(input, 0);
    }
}
