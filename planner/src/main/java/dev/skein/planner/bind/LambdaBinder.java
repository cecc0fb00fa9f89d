package dev.skein.planner.bind;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.Expr.Traversal;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Failures;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Exprs;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/// Binds the functions that take a lambda. While a body is bound, a parameter is a `RexLocalRef`. Everything else that
/// the body reads then becomes an argument of the [Expr.Apply], so no other part of the planner looks inside a body.
record LambdaBinder(ExpressionBinder expressions) {
    /// The most columns that a body has before those that it captures.
    private static final int OWN_COLUMNS = 3;

    /// No query can write an empty name.
    private static final String UNNAMED = "";

    record Parameter(String name, RexLocalRef reference) {}

    /// Null for any other function.
    @Nullable
    RexNode call(Expression.Call call) {
        return switch (call.name()) {
            case "list_transform", "list_apply", "array_transform", "array_apply", "apply" ->
                map(call, Traversal.TRANSFORM);
            case "list_filter", "array_filter", "filter" -> map(call, Traversal.FILTER);
            case "list_reduce", "array_reduce", "reduce" -> reduce(call);
            case "list_aggregate", "list_aggr", "array_aggregate", "array_aggr", "aggregate" -> aggregate(call);
            default -> shorthand(call);
        };
    }

    /// As with a subquery, a NULL list has no elements.
    RexNode any(Expression.AnyElement any) {
        Position position = any.position();
        Operand argument = expressions.operand(any.argument());
        RexNode list = list(any.list(), "ANY");
        Operand element =
                new Operand(column(Expr.Apply.ELEMENT, RelTypes.typeOf(list).element()), false, position);
        Type type = expressions.binding().coercer().comparisonType(List.of(argument, element), position);
        RexNode test =
                Calls.compare(any.comparison(), column(Expr.Apply.RUNNING + 1, type), Coercer.cast(element, type));
        Expr body = Exprs.from(Calls.or(List.of(column(Expr.Apply.RUNNING, Type.BOOLEAN), test)));
        RexNode empty = Calls.function("list_value", true, List.of(), RelTypes.typeOf(list));
        return Calls.apply(
                Traversal.FOLD,
                body,
                List.of(Calls.coalesce(List.of(list, empty)), Literals.FALSE, Coercer.cast(argument, type)),
                Type.BOOLEAN);
    }

    /// `list_sum(x)` is `list_aggregate(x, 'sum')`.
    private @Nullable RexNode shorthand(Expression.Call call) {
        String function = call.name().replaceFirst("^list_", "");
        if (function.equals(call.name())
                || !Aggregates.exists(function)
                || !expressions.binding().dialect().definesFunction(call.name())) {
            return null;
        }
        if (call.arguments().size() != 1) {
            throw call.position().bindError(call.name() + " takes one list");
        }
        return aggregate(
                call.withArguments(List.of(call.arguments().getFirst(), Rewrites.text(call.position(), function))));
    }

    /// Binds the aggregate as a query would, with the element as its first argument.
    private RexNode aggregate(Expression.Call call) {
        Position position = call.position();
        List<Expression> given = call.arguments();
        if (given.size() < 2) {
            throw position.bindError(call.name() + " takes a list and the name of an aggregate function");
        }
        String function =
                Names.key(Constants.require(given.get(1), Type.VARCHAR, call.name(), expressions.environment())
                        .toString());
        if (!Aggregates.exists(function)) {
            throw expressions.binding().dialect().definesFunction(function)
                    ? position.unsupported("The aggregate " + function, "")
                    : position.bindError("Unknown aggregate function " + Names.quote(function));
        }
        RexNode list = list(given.getFirst(), call.name());
        List<Expression> arguments = new ArrayList<>(given.subList(1, given.size()));
        arguments.set(0, new Expression.Column(position, List.of(UNNAMED)));
        BoundAggregate bound = AggregateBinder.bind(
                inside(
                        List.of(UNNAMED),
                        List.of(own(Expr.Apply.ELEMENT, RelTypes.typeOf(list).element()))),
                new Expression.Call(position, function, arguments),
                List.of());
        List<RexNode> parts = new ArrayList<>(bound.arguments());
        parts.addFirst(bound.filter() == null ? Literals.TRUE : bound.filter());
        parts.addFirst(Literals.of(Type.VARCHAR, Value.text(bound.name())));
        RexNode body = Calls.function(
                "row",
                true,
                parts,
                Type.tuple(parts.stream().map(RelTypes::typeOf).toList()));
        RexNode fed =
                bound.distinct() ? Calls.function("list_distinct", true, List.of(list), RelTypes.typeOf(list)) : list;
        return close(Traversal.AGGREGATE, body, List.of(fed), bound.type());
    }

    private RexNode map(Expression.Call call, Traversal traversal) {
        Expression.Lambda lambda = lambda(call, 2, 1);
        RexNode list = list(call.arguments().getFirst(), call.name());
        Type type = RelTypes.typeOf(list);
        Operand body =
                body(lambda, List.of(own(Expr.Apply.ELEMENT, type.element()), own(Expr.Apply.PLACE, Type.BIGINT)));
        return traversal == Traversal.FILTER
                ? close(traversal, Coercer.cast(body, Type.BOOLEAN), List.of(list), type)
                : close(traversal, body.node(), List.of(list), Type.list(body.type()));
    }

    /// The running value is widened once, to hold what the body gives.
    private RexNode reduce(Expression.Call call) {
        Position position = call.position();
        Expression.Lambda lambda = lambda(call, 3, 2);
        RexNode list = list(call.arguments().getFirst(), call.name());
        Type element = RelTypes.typeOf(list).element();
        boolean folds = call.arguments().size() == 3;
        Operand initial = folds
                ? expressions.operand(call.arguments().getLast())
                : new Operand(Literals.of(element, Value.NULL), false, position);
        Type start = initial.type().equals(Type.NULL) ? element : initial.type();
        Operand body = step(lambda, start, element);
        Operand running = new Operand(Literals.of(start, Value.NULL), false, position);
        Type type = expressions.binding().coercer().commonType(List.of(running, body), position);
        RexNode next = Coercer.cast(type.equals(start) ? body : step(lambda, type, element), type);
        return close(folds ? Traversal.FOLD : Traversal.REDUCE, next, List.of(list, Coercer.cast(initial, type)), type);
    }

    private Operand step(Expression.Lambda lambda, Type running, Type element) {
        return body(
                lambda,
                List.of(
                        own(Expr.Apply.RUNNING, running),
                        own(Expr.Apply.ELEMENT, element),
                        own(Expr.Apply.PLACE, Type.BIGINT)));
    }

    private static Expression.Lambda lambda(Expression.Call call, int mostArguments, int fewestParameters) {
        List<Expression> arguments = call.arguments();
        if (arguments.size() < 2
                || arguments.size() > mostArguments
                || !(arguments.get(1) instanceof Expression.Lambda lambda)) {
            throw call.position()
                    .bindError(call.name() + " takes a list and then a lambda, written as lambda x: x + 1");
        }
        int count = lambda.parameters().size();
        if (count != fewestParameters && count != fewestParameters + 1) {
            throw lambda.position()
                    .bindError("The lambda of %s takes %d or %d parameters"
                            .formatted(call.name(), fewestParameters, fewestParameters + 1));
        }
        if (!SyntaxTrees.find(lambda.body(), Query.class::isInstance).isEmpty()) {
            throw lambda.position().unsupported("A subquery in a lambda", "Compute it in a derived table");
        }
        return lambda;
    }

    private RexNode list(Expression expression, String function) {
        Operand list = expressions.operand(expression);
        if (list.type().kind() != Type.Kind.LIST && !list.type().equals(Type.NULL)) {
            throw list.position().bindError(function + " takes a list, not " + list.type());
        }
        return Coercer.cast(
                list,
                list.type().equals(Type.NULL)
                        ? Type.list(Type.NULL)
                        : list.type().unsized());
    }

    private Operand body(Expression.Lambda lambda, List<RexLocalRef> columns) {
        return new Operand(
                inside(lambda.parameters(), columns).bind(lambda.body()),
                false,
                lambda.body().position());
    }

    private ExpressionBinder inside(List<String> names, List<RexLocalRef> columns) {
        List<Parameter> parameters = new ArrayList<>(expressions.clause().parameters());
        for (int i = 0; i < names.size(); i++) {
            parameters.add(new Parameter(names.get(i), columns.get(i)));
        }
        return expressions.in(expressions.clause().with(parameters));
    }

    /// Above the numbers of every enclosing lambda's columns.
    private int firstOwn() {
        return OWN_COLUMNS * expressions.clause().parameters().size();
    }

    private RexLocalRef own(int column, Type type) {
        return new RexLocalRef(firstOwn() + column, RelTypes.of(type));
    }

    private static RexNode column(int index, Type type) {
        return new RexInputRef(index, RelTypes.of(type));
    }

    private boolean readsOwnColumns(RexNode node) {
        return node instanceof RexLocalRef parameter
                ? parameter.getIndex() >= firstOwn()
                : node instanceof RexCall call && call.getOperands().stream().anyMatch(this::readsOwnColumns);
    }

    /// Whether a part of a body may be computed once for each row, even one whose list is empty.
    private static boolean isHarmless(RexCall call) {
        if (Constants.isConstant(call) || !RexUtil.isDeterministic(call) || RexUtil.SubQueryFinder.find(call) != null) {
            return false;
        }
        return !Failures.canFail(Exprs.from(call.accept(new RexShuttle() {
            @Override
            public RexNode visitLocalRef(RexLocalRef parameter) {
                return new RexInputRef(0, parameter.getType());
            }

            @Override
            public RexNode visitFieldAccess(RexFieldAccess outerColumn) {
                return new RexInputRef(0, outerColumn.getType());
            }
        })));
    }

    private RexNode close(Traversal traversal, RexNode body, List<RexNode> leading, Type type) {
        List<RexNode> captured = new ArrayList<>();
        RexNode closed = body.accept(new RexShuttle() {
            @Override
            public RexNode visitLocalRef(RexLocalRef parameter) {
                int own = parameter.getIndex() - firstOwn();
                return own < 0 ? capture(parameter) : new RexInputRef(own, parameter.getType());
            }

            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return capture(column);
            }

            @Override
            public RexNode visitFieldAccess(RexFieldAccess outerColumn) {
                return capture(outerColumn);
            }

            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                return capture(subquery);
            }

            @Override
            public RexNode visitCall(RexCall call) {
                boolean readsOwn = readsOwnColumns(call);
                if (readsOwn && Windows.isWindow(call)) {
                    throw new SkeinException(ErrorCode.BINDER, "A window function cannot read a lambda's parameter");
                }
                return Windows.isWindow(call) || (!readsOwn && isHarmless(call))
                        ? capture(call)
                        : super.visitCall(call);
            }

            private RexNode capture(RexNode value) {
                if (!captured.contains(value)) {
                    captured.add(value);
                }
                return new RexInputRef(Expr.Apply.PLACE + leading.size() + captured.indexOf(value), value.getType());
            }
        });
        List<RexNode> arguments = new ArrayList<>(leading);
        arguments.addAll(captured);
        return Calls.apply(traversal, Exprs.from(closed), arguments, type);
    }
}
