package dev.skein.planner.bind;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.PlanNode.AggregateCall;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.plan.WindowSpec;
import dev.skein.core.plan.WindowSpec.Edge;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.functions.aggregate.WindowFunction;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Keys;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Over;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/// Binds one window function.
final class WindowBinder {
    private static final Set<String> CLAUSES = Set.of("SELECT", "QUALIFY", "ORDER BY");

    private final ExpressionBinder expressions;
    private final Expression.Window syntax;
    private final Position position;
    private final List<RexNode> operands = new ArrayList<>();
    private final List<Integer> partition = new ArrayList<>();
    private final List<SortKey> order = new ArrayList<>();

    WindowBinder(ExpressionBinder expressions, Expression.Window syntax) {
        this.expressions = expressions;
        this.syntax = syntax;
        this.position = syntax.position();
    }

    RexNode bind() {
        Clause clause = expressions.clause();
        if (clause.grouping() == null || !CLAUSES.contains(clause.name())) {
            throw position.bindError("A window function is not allowed in " + clause.name());
        }
        syntax.over().partition().forEach(key -> partition.add(operand(Keys.forEquality(expressions.bind(key)))));
        for (Query.SortItem item : syntax.over().order()) {
            int key = operand(Keys.forOrder(expressions.bind(keyOf(item))));
            order.add(new SortKey(key, item.descending(), Ordering.nullsFirst(item, expressions.binding())));
        }
        Expression.Call call = syntax.call();
        WindowFunction function = WindowFunction.named(call.name());
        if (function != null) {
            return function(function, call);
        }
        if (!Aggregates.exists(call.name())) {
            throw call.name().equals("fill")
                    ? position.unsupported("The window function fill", "Use lag and lead with IGNORE NULLS")
                    : position.bindError(call.name() + " is neither an aggregate nor a window function");
        }
        if (syntax.ignoreNulls()) {
            throw position.bindError("IGNORE NULLS is not for aggregates");
        }
        return call(AggregateBinder.bind(expressions, call, syntax.order()), frame());
    }

    private RexNode function(WindowFunction function, Expression.Call call) {
        if (call.distinct() || call.filter() != null) {
            throw position.bindError("DISTINCT and FILTER are for aggregates, and " + call.name() + " is not one");
        }
        if (!function.takes(call.arguments().size())) {
            throw position.bindError(
                    call.name() + " cannot take " + call.arguments().size() + " arguments");
        }
        if (!syntax.order().isEmpty()) {
            return ordered(function, call);
        }
        List<Operand> arguments = expressions.operands(call.arguments());
        return switch (function) {
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> ranking(function, arguments, Type.BIGINT);
            case PERCENT_RANK, CUME_DIST -> ranking(function, arguments, Type.DOUBLE);
            case LAG, LEAD -> neighbour(function, arguments);
            case FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
                value(function, arguments.getFirst().node(), count(arguments), frame());
        };
    }

    /// With an order of its own, the first or last value is an aggregate.
    private RexNode ordered(WindowFunction function, Expression.Call call) {
        boolean first = function == WindowFunction.FIRST_VALUE;
        if (!first && (function != WindowFunction.LAST_VALUE || syntax.ignoreNulls())) {
            return reordered(function, call);
        }
        String name = syntax.ignoreNulls() ? "any_value" : first ? "first" : "last";
        Expression.Call aggregate = new Expression.Call(position, name, call.arguments());
        return call(AggregateBinder.bind(expressions, aggregate, syntax.order()), frame());
    }

    /// Over a whole partition, a function's own order takes the place of the window's, which then only breaks ties.
    private RexNode reordered(WindowFunction function, Expression.Call call) {
        Over over = syntax.over();
        boolean whole = over.frame().equals(Over.Frame.WHOLE)
                || (over.order().isEmpty() && over.frame().equals(Over.Frame.DEFAULT));
        if (!whole || function == WindowFunction.DENSE_RANK) {
            throw position.unsupported(
                    "ORDER BY in the arguments of " + call.name() + " with this frame", "Put it in the OVER clause");
        }
        List<Query.SortItem> keys = new ArrayList<>(syntax.order());
        if (function != WindowFunction.RANK
                && function != WindowFunction.PERCENT_RANK
                && function != WindowFunction.CUME_DIST) {
            keys.addAll(over.order());
        }
        Over replaced = new Over(over.partition(), keys, Over.Frame.WHOLE);
        return expressions.bind(new Expression.Window(position, call, List.of(), syntax.ignoreNulls(), replaced));
    }

    private RexNode ranking(WindowFunction function, List<Operand> arguments, Type type) {
        if (syntax.ignoreNulls()) {
            throw position.bindError("IGNORE NULLS is not for " + function.sqlName());
        }
        List<RexNode> cast = Coercer.cast(arguments, Type.BIGINT);
        return call(new BoundAggregate(function.sqlName(), cast, false, null, type), WindowSpec.Frame.DEFAULT);
    }

    /// The default stands in where there is no such row, which the same function of a constant tells.
    private RexNode neighbour(WindowFunction function, List<Operand> arguments) {
        RexNode offset = count(arguments);
        RexNode value = value(function, arguments.getFirst().node(), offset, WindowSpec.Frame.DEFAULT);
        if (arguments.size() < 3) {
            return value;
        }
        RexNode found = syntax.ignoreNulls() ? value : value(function, Literals.TRUE, offset, WindowSpec.Frame.DEFAULT);
        RexNode moves = Calls.compare(Comparison.NOT_EQUAL, offset, Literals.of(Type.BIGINT, new Value.Int(0)));
        RexNode missing = Calls.and(List.of(Calls.isNull(found), moves));
        return Calls.choice(List.of(
                missing, Coercer.cast(arguments.getLast(), arguments.getFirst().type()), value));
    }

    private static RexNode count(List<Operand> arguments) {
        return arguments.size() > 1
                ? Coercer.cast(arguments.get(1), Type.BIGINT)
                : Literals.of(Type.BIGINT, new Value.Int(1));
    }

    private RexNode value(WindowFunction function, RexNode value, RexNode count, WindowSpec.Frame frame) {
        return call(
                new BoundAggregate(function.sqlName(), List.of(value, count), false, null, RelTypes.typeOf(value)),
                frame);
    }

    private RexNode call(BoundAggregate bound, WindowSpec.Frame frame) {
        AggregateCall function = new AggregateCall(
                bound.name(),
                bound.arguments().stream().map(this::operand).toList(),
                bound.distinct(),
                bound.filter() == null ? AggregateCall.NO_FILTER : operand(bound.filter()),
                bound.type());
        boolean ignoreNulls = syntax.ignoreNulls() && syntax.order().isEmpty();
        return Windows.call(partition, order, new WindowSpec.Call(function, ignoreNulls, frame), List.copyOf(operands));
    }

    private WindowSpec.Frame frame() {
        Over.Frame frame = syntax.over().frame();
        return new WindowSpec.Frame(frame.unit(), bound(frame.start()), bound(frame.end()), frame.exclusion());
    }

    private WindowSpec.Bound bound(Over.Bound bound) {
        Expression offset = bound.offset();
        if (offset == null) {
            return WindowSpec.Bound.of(bound.edge());
        }
        if (syntax.over().frame().unit() != WindowSpec.Unit.RANGE) {
            int distance = operand(Coercer.cast(expressions.operand(offset), Type.BIGINT));
            return new WindowSpec.Bound(bound.edge(), distance, WindowSpec.NO_COLUMN);
        }
        if (order.size() != 1) {
            throw position.bindError("A RANGE frame with an offset needs exactly one ORDER BY key");
        }
        Query.SortItem item = syntax.over().order().getFirst();
        String symbol = (bound.edge() == Edge.PRECEDING) == item.descending() ? "+" : "-";
        Operand key = expressions.again(keyOf(item));
        Operand limit = expressions.operand(new Expression.Operator(position, symbol, List.of(keyOf(item), offset)));
        Type type = expressions.binding().coercer().comparisonType(List.of(key, limit), position);
        RexNode comparable = Keys.forOrder(Coercer.cast(key, type));
        if (RelTypes.typeOf(comparable).layout() == Layout.BYTES) {
            throw position.bindError("A RANGE frame with an offset cannot be ordered by a " + key.type());
        }
        return new WindowSpec.Bound(
                bound.edge(), operand(Keys.forOrder(Coercer.cast(limit, type))), operand(comparable));
    }

    private Expression keyOf(Query.SortItem item) {
        if (item.key() == null) {
            throw position.bindError("A window cannot be ordered by ALL");
        }
        return item.key();
    }

    private int operand(RexNode node) {
        if (Windows.occurIn(node)) {
            throw position.bindError("A window function is not allowed inside another");
        }
        if (!operands.contains(node)) {
            operands.add(node);
        }
        return operands.indexOf(node);
    }
}
