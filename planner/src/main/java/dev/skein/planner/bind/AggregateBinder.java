package dev.skein.planner.bind;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.aggregate.AggregateName;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.functions.nested.SortKeys;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Keys;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/// Binds one call of an aggregate, in a group or in a window, and reduces it to a function of [Aggregates]. For
/// example, `arg_min(x, k)` is `first(x ORDER BY k)` over the rows that have both.
final class AggregateBinder {
    private final Expression.Call syntax;
    private final Position position;
    private final AggregateName function;
    private final AggregateArguments arguments;
    private final List<Tuples.Key> order = new ArrayList<>();
    private final @Nullable RexNode filter;
    /// Whether a quantile counts from the greatest value.
    private final boolean descending;

    /// `inside` binds the arguments.
    private AggregateBinder(
            ExpressionBinder inside, Expression.Call syntax, List<Query.SortItem> items, boolean descending) {
        this.syntax = syntax;
        this.position = syntax.position();
        this.function = Objects.requireNonNull(AggregateName.named(syntax.name()));
        this.arguments = new AggregateArguments(syntax, inside.operands(syntax.arguments()), inside.binding());
        this.filter = syntax.filter() == null ? null : Calls.isTrue(inside.condition(syntax.filter()));
        this.descending = descending;
        if (!function.takes(arguments.count())) {
            throw arguments.noMatch();
        }
        for (Query.SortItem item : items) {
            if (item.key() == null) {
                throw position.bindError("An aggregate cannot be ordered by ALL");
            }
            RexNode key = inside.bind(item.key());
            if (syntax.distinct()
                    && arguments.operands().stream()
                            .noneMatch(operand -> operand.node().equals(key))) {
                throw position.bindError("With DISTINCT, an aggregate can be ordered only by its arguments");
            }
            order.add(new Tuples.Key(key, item.descending(), Ordering.nullsFirst(item, inside.binding())));
        }
    }

    static BoundAggregate bind(ExpressionBinder inside, Expression.Call call, List<Query.SortItem> order) {
        return new AggregateBinder(inside, call, order, false).bind();
    }

    /// The key of WITHIN GROUP is the first argument of a quantile or mode.
    static BoundAggregate bind(ExpressionBinder inside, Expression.OrderedCall ordered) {
        Expression.Call call = ordered.call();
        if (!ordered.withinGroup()) {
            return bind(inside, call, ordered.order());
        }
        Query.SortItem item = ordered.order().getFirst();
        if (!List.of("quantile_cont", "quantile_disc", "mode").contains(call.name())
                || ordered.order().size() > 1
                || item.key() == null) {
            throw call.position()
                    .bindError("WITHIN GROUP is for percentile_cont, percentile_disc and mode, with one key");
        }
        List<Expression> all = new ArrayList<>(call.arguments());
        all.addFirst(item.key());
        return new AggregateBinder(inside, call.withArguments(all), ordered.order(), item.descending()).bind();
    }

    private BoundAggregate bind() {
        String name = function.sqlName();
        if (arguments.operands().stream()
                        .anyMatch(
                                operand -> !RexUtil.isDeterministic(operand.node()) && !Windows.occurIn(operand.node()))
                && repeatsArgument()) {
            throw position.unsupported(
                    "A volatile argument of " + name + " in this form", "Compute it in a derived table");
        }
        return switch (function) {
            case COUNT -> arguments.count() == 0 ? call(name) : count(syntax.distinct());
            case APPROX_COUNT_DISTINCT -> count(true);
            case COUNT_IF -> call("sum", arguments.as(0, Type.BOOLEAN));
            case BOOL_AND, BOOL_OR -> call(name, arguments.as(0, Type.BOOLEAN));
            case SUM -> call(name, arguments.node(0));
            case AVG -> call(name, arguments.dateAsTimestamp());
            case FSUM, FAVG -> call(name.substring(1), arguments.as(0, Type.DOUBLE));
            case BIT_AND, BIT_OR, BIT_XOR -> call(name, arguments.nullAs(Type.BIGINT));
            case PRODUCT, VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP, SEM, SKEWNESS, KURTOSIS, KURTOSIS_POP ->
                call(name, arguments.as(0, Type.DOUBLE));
            case MIN, MAX -> extreme(function == AggregateName.MAX);
            case ARG_MIN, ARG_MAX, ARG_MIN_NULL, ARG_MAX_NULL, ARG_MIN_NULLS_LAST, ARG_MAX_NULLS_LAST ->
                atExtreme(name);
            case ANY_VALUE ->
                order.isEmpty() ? call(name, arguments.node(0)) : call("first", present(arguments.node(0)));
            case FIRST, LAST, LIST -> call(name, Tuples.keyed(distinguishable(arguments.node(0)), order));
            case STRING_AGG ->
                call(name, present(Coercer.cast(arguments.operands().getFirst(), Type.VARCHAR)), arguments.separator());
            case MODE, ENTROPY -> call(name, present(counted()));
            case APPROX_TOP_K -> call(name, present(counted()), arguments.limit(1));
            case HISTOGRAM -> histogram();
            case MAD -> call(name, arguments.continuous());
            case MEDIAN -> median();
            case QUANTILE_DISC -> call(name, sortable(arguments.node(0)), arguments.fractions(true, descending));
            case QUANTILE_CONT -> call(name, arguments.continuous(), arguments.fractions(true, descending));
            case APPROX_QUANTILE, RESERVOIR_QUANTILE ->
                call(name, arguments.sketched(), arguments.fractions(false, false));
            default -> ofPairs(name);
        };
    }

    /// Whether the plan would compute an argument twice, and compare or pair the results.
    private boolean repeatsArgument() {
        String name = function.sqlName();
        boolean extreme = function == AggregateName.MIN || function == AggregateName.MAX;
        return name.startsWith("regr_")
                || name.startsWith("covar_")
                || name.equals("corr")
                || (extreme && arguments.count() > 1);
    }

    private BoundAggregate count(boolean distinct) {
        RexNode value = distinct ? Keys.forEquality(arguments.node(0)) : arguments.node(0);
        return new BoundAggregate("count", List.of(value), distinct, filter, Type.BIGINT);
    }

    private BoundAggregate extreme(boolean greatest) {
        RexNode value = arguments.node(0);
        if (arguments.count() == 1 && !SortKeys.neededToOrder(RelTypes.typeOf(value))) {
            return call(function.sqlName(), value);
        }
        RexNode keyed =
                Tuples.unlessNull(List.of(value), Tuples.keyed(value, List.of(new Tuples.Key(value, greatest, false))));
        return arguments.count() == 1 ? call("first", keyed) : call("list", keyed, arguments.limit(1));
    }

    private BoundAggregate atExtreme(String name) {
        RexNode value = arguments.node(0);
        RexNode key = arguments.node(1);
        if (arguments.count() > 2 && !order.isEmpty()) {
            throw position.unsupported("ORDER BY in " + name + " with a count", "Slice list(x ORDER BY …)");
        }
        order.addFirst(new Tuples.Key(key, name.startsWith("arg_max"), false));
        List<RexNode> needed =
                name.endsWith("_last") ? List.of() : name.endsWith("_null") ? List.of(key) : List.of(value, key);
        RexNode keyed = Tuples.unlessNull(needed, Tuples.keyed(value, order));
        return arguments.count() == 2 ? call("first", keyed) : call("list", keyed, arguments.limit(2));
    }

    private BoundAggregate histogram() {
        if (arguments.count() > 1) {
            throw position.unsupported("A histogram with bins", "Group by a CASE that gives each value's bin");
        }
        return call("histogram", sortable(counted()));
    }

    private BoundAggregate median() {
        RexNode half = Literals.of(Type.DOUBLE, new Value.Real(0.5));
        if (RelTypes.typeOf(arguments.node(0)).equals(Type.INTERVAL)) {
            throw position.unsupported("The median of intervals", "Use quantile_disc(x, 0.5)");
        }
        return arguments.isContinuous()
                ? call("quantile_cont", arguments.continuous(), half)
                : call("quantile_disc", sortable(arguments.node(0)), half);
    }

    private BoundAggregate ofPairs(String name) {
        if (syntax.distinct()) {
            throw position.unsupported("DISTINCT in " + name, "Select the distinct pairs in a derived table");
        }
        List<RexNode> pair = List.of(arguments.as(0, Type.DOUBLE), arguments.as(1, Type.DOUBLE));
        RexNode y = Tuples.unlessNull(pair.subList(1, 2), pair.getFirst());
        RexNode x = Tuples.unlessNull(pair.subList(0, 1), pair.getLast());
        return switch (function) {
            case REGR_COUNT -> call(name, y);
            case REGR_AVGY -> call("avg", y);
            case REGR_AVGX -> call("avg", x);
            default -> call(name, y, x, Tuples.unlessNull(pair, Tuples.of(pair)));
        };
    }

    /// The first argument, for a function that tells values apart by their bits.
    private RexNode counted() {
        Coercer.requireComparable(RelTypes.typeOf(arguments.node(0)), "Counting", position);
        return arguments.node(0);
    }

    /// A value that is skipped if it is NULL, with the call's order if it has one.
    private RexNode present(RexNode value) {
        return order.isEmpty() && !RelTypes.typeOf(value).isTuple()
                ? value
                : Tuples.unlessNull(List.of(value), Tuples.keyed(distinguishable(value), order));
    }

    private static RexNode sortable(RexNode value) {
        return SortKeys.neededToOrder(RelTypes.typeOf(value))
                ? Tuples.unlessNull(List.of(value), Tuples.keyed(value, List.of(new Tuples.Key(value, false, false))))
                : value;
    }

    /// Inside a tuple, DISTINCT would tell -0.0 from 0.0.
    private RexNode distinguishable(RexNode value) {
        Type type = RelTypes.typeOf(value);
        return syntax.distinct() && type.isFloating()
                ? Calls.function("+", true, List.of(value, Literals.of(type, new Value.Real(0))), type)
                : value;
    }

    private BoundAggregate call(String name, RexNode... inputs) {

        List<Type> types = Stream.of(inputs).map(RelTypes::typeOf).toList();
        Type result = position.locating(() -> Aggregates.define(name, types)).result();
        boolean distinct = syntax.distinct() && !name.equals("first") && !name.equals("last");
        if (distinct && inputs.length > 0) {
            Coercer.requireComparable(arguments.operands().getFirst().type(), "Comparing", position);
        }
        return new BoundAggregate(name, List.of(inputs), distinct, filter, result);
    }
}
