package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.planner.algebra.AggregateCalls;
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
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/// The keys and aggregates of one SELECT.
///
/// Whether a SELECT aggregates is known only once all its clauses are bound. So they are bound over the FROM clause,
/// with aggregate number `n` standing as the column `scope.width() + n`, and then lifted above the aggregation.
final class Grouping {
    private static final int MAX_GROUPING_ARGUMENTS = 63;

    private final Scope scope;
    private final Map<RexNode, Integer> keys = new LinkedHashMap<>();
    private final Map<BoundAggregate, Integer> calls = new LinkedHashMap<>();
    private final List<String> callNames = new ArrayList<>();
    private final List<ImmutableBitSet> sets = new ArrayList<>();
    private final Map<RexNode, Position> groupingArguments = new LinkedHashMap<>();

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

    void addSet(List<RexNode> members) {
        sets.add(ImmutableBitSet.of(members.stream().map(keys::get).toList()));
    }

    void addKey(RexNode key, Position position) {
        if (Windows.occurIn(key)) {
            throw position.bindError("A window function is not allowed in GROUP BY");
        }
        if (holdsAggregate(key)) {
            throw position.bindError("An aggregate is not allowed in GROUP BY");
        }
        keys.putIfAbsent(key, keys.size());
    }

    RexNode aggregate(Expression.Call syntax, Expression whole, ExpressionBinder outside) {
        ExpressionBinder inside =
                outside.in(Clause.of("an aggregate", null, outside.clause().items()));
        BoundAggregate call;
        if (whole instanceof Expression.OrderedCall ordered) {
            call = AggregateBinder.bind(inside, ordered);
        } else if (syntax.name().equals(GroupingSets.GROUPING)) {
            call = grouping(syntax, inside);
        } else {
            call = AggregateBinder.bind(inside, syntax, List.of());
        }
        if (belongsOutside(call.arguments(), call.filter())) {
            return outside.environment().outer().aggregate(whole);
        }
        int number = calls.computeIfAbsent(call, _ -> {
            callNames.add(outside.binding().dialect().columnName(whole));
            return callNames.size() - 1;
        });
        return new RexInputRef(scope.width() + number, RelTypes.of(call.type()));
    }

    private BoundAggregate grouping(Expression.Call syntax, ExpressionBinder inside) {
        List<RexNode> arguments = syntax.arguments().stream().map(inside::bind).toList();
        if (arguments.isEmpty()
                || arguments.size() > MAX_GROUPING_ARGUMENTS
                || syntax.distinct()
                || syntax.filter() != null) {
            throw syntax.position()
                    .bindError("GROUPING takes 1 to " + MAX_GROUPING_ARGUMENTS + " keys, and nothing else");
        }
        arguments.forEach(argument -> groupingArguments.put(argument, syntax.position()));
        return new BoundAggregate(GroupingSets.GROUPING, arguments, false, null, Type.BIGINT);
    }

    /// The aggregation of `input`, which has the scope's columns: first the keys, then the aggregates.
    RelNode plan(RelNode input, Binding binding) {
        groupingArguments.forEach((argument, position) -> {
            if (!isKey(argument)) {
                throw position.bindError("An argument of GROUPING must be a key of GROUP BY");
            }
        });
        Map<RexNode, Integer> inputs = new LinkedHashMap<>(keys);
        List<AggregateCall> planned = new ArrayList<>();
        for (BoundAggregate call : calls.keySet()) {
            List<Integer> arguments = call.arguments().stream()
                    .map(argument -> number(inputs, argument))
                    .toList();
            int filter = call.filter() == null ? AggregateCalls.NO_FILTER : number(inputs, call.filter());
            planned.add(AggregateCalls.of(call.name(), call.type(), arguments, call.distinct(), filter)
                    .withName(callNames.get(planned.size())));
        }
        if (keys.isEmpty() && planned.isEmpty()) {
            planned.add(AggregateCalls.of("count", Type.BIGINT, List.of(), false, AggregateCalls.NO_FILTER));
        }
        RelNode projected = inputs.isEmpty() ? input : Plans.project(input, List.copyOf(inputs.keySet()), null, scope);
        if (sets.isEmpty() && groupingArguments.isEmpty()) {
            return Plans.aggregate(projected, keys.size(), planned);
        }
        return new GroupingSets(projected, keys.size(), planned, binding)
                .plan(sets.isEmpty() ? List.of(ImmutableBitSet.range(keys.size())) : sets);
    }

    /// Rewrites an expression to read `aggregation`, which [#plan] made. Its subqueries still read the scope's
    /// variable, but by the aggregation's column numbers.
    RexNode lift(RexNode expression, RelNode aggregation, Position position) {
        return Correlations.replace(liftColumns(expression, aggregation, position), scope, (access, column) -> {
            if (column >= scope.width()) {
                return scope.readFromSubquery(aggregation, keys.size() + column - scope.width());
            }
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
    private boolean belongsOutside(List<RexNode> arguments, @Nullable RexNode filter) {
        List<RexNode> inputs = new ArrayList<>(arguments);
        if (filter != null) {
            inputs.add(filter);
        }
        return inputs.stream()
                        .allMatch(
                                input -> Correlations.columnsRead(input, scope).isEmpty())
                && inputs.stream().anyMatch(Correlations::readsOuterColumns);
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
