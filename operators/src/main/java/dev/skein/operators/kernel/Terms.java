package dev.skein.operators.kernel;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Dictionary;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.FunctionRegistry;
import dev.skein.functions.cast.Casts;
import dev.skein.functions.define.BatchFunction;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Range;
import dev.skein.functions.logic.Comparisons;
import dev.skein.functions.logic.LogicFunctions;
import dev.skein.functions.logic.Membership;
import dev.skein.functions.nested.Lambdas;
import dev.skein.operators.aggregate.ListAggregation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Turns expressions into [Term]s. Where the later parts of an AND, OR, CASE or COALESCE are cheap and cannot fail, it
/// makes the whole a plain call on all of them, which needs no narrowing and can be fused.
final class Terms {
    private final IdentityHashMap<Expr, Term> byIdentity = new IdentityHashMap<>();
    private final Map<Expr, Term> byEquality = new HashMap<>();

    Term of(Expr expression) {
        Term term = byIdentity.get(expression);
        if (term == null) {
            term = byEquality.get(expression);
            if (term == null) {
                term = translate(expression);
                if (!term.isVolatile) {
                    byEquality.put(expression, term);
                }
            }
            byIdentity.put(expression, term);
        }
        return term;
    }

    List<Term> of(List<Expr> expressions) {
        List<Term> terms = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            terms.add(of(expression));
        }
        return terms;
    }

    /// The conjuncts, with those that are best tested together made one.
    List<Term> conjuncts(List<Expr> conditions) {
        List<Expr> flat = new ArrayList<>();
        for (Expr condition : conditions) {
            flat.addAll(condition instanceof Expr.And and ? and.terms() : List.of(condition));
        }
        return of(group(flat, true));
    }

    private Term translate(Expr expression) {
        Type type = expression.type();
        return switch (expression) {
            case Expr.Column column -> new Term(type, new Term.Column(column.index()), List.of());
            case Expr.Literal literal -> constant(literal.value(), type);
            case Expr.Call call -> call(FunctionRegistry.builtIn().implement(call), type);
            case Expr.Apply apply
            when apply.traversal() == Expr.Traversal.AGGREGATE -> call(ListAggregation.implement(apply), type);
            case Expr.Apply apply -> call(Lambdas.implement(apply), type);
            case Expr.Cast cast -> cast(cast);
            case Expr.Compare compare ->
                call(Comparisons.compare(compare.comparison(), compare.left(), compare.right()), type);
            case Expr.IsNull isNull -> new Term(type, Term.Form.IS_NULL, List.of(of(isNull.argument())));
            case Expr.In in -> in(in);
            case Expr.And and -> connect(and.terms(), true);
            case Expr.Or or -> connect(or.terms(), false);
            case Expr.Case choice -> choice(choice.parts(), type);
            case Expr.Coalesce coalesce -> coalesce(coalesce.arguments(), type);
        };
    }

    private static Term constant(Value value, Type type) {
        return new Term(type, new Term.Constant(value), List.of());
    }

    private Term call(Implementation implementation, Type type) {
        Term.Operation operation = implementation.constant() instanceof BatchFunction.Factory factory
                ? new Term.OverBatches(implementation, factory)
                : new Term.Call(implementation);
        return new Term(type, operation, of(implementation.arguments()));
    }

    private Term cast(Expr.Cast cast) {
        Expr argument = cast.argument();
        if (argument.type().equals(Type.NULL) || argument instanceof Expr.Literal(Value.Null _, var _)) {
            return constant(Value.NULL, cast.type());
        }
        return Casts.isIdentity(argument.type(), cast.type()) ? of(argument) : call(Casts.implement(cast), cast.type());
    }

    private Term in(Expr.In in) {
        List<Value> present =
                in.values().stream().filter(value -> !value.isNull()).toList();
        if (present.size() == in.values().size()) {
            return call(Membership.in(in.argument(), present), Type.BOOLEAN);
        }
        Expr unknown = new Expr.Literal(Value.NULL, Type.BOOLEAN);
        return call(LogicFunctions.or(new Expr.In(in.argument(), present), unknown), Type.BOOLEAN);
    }

    private Term connect(List<Expr> conditions, boolean isAnd) {
        if (conditions.size() <= 1) {
            return conditions.isEmpty()
                    ? constant(isAnd ? Value.TRUE : Value.FALSE, Type.BOOLEAN)
                    : of(conditions.get(0));
        }
        List<Expr> parts = group(conditions, isAnd);
        if (parts.size() == 1) {
            if (groupKey(conditions.getFirst(), isAnd) instanceof Expr limited) {
                return between(limited, conditions);
            }
            parts = conditions;
        }
        if (!areCheap(parts)) {
            return new Term(Type.BOOLEAN, isAnd ? Term.Form.AND : Term.Form.OR, of(parts));
        }
        List<Expr> rest = parts.subList(1, parts.size());
        return call(
                isAnd
                        ? LogicFunctions.and(parts.getFirst(), new Expr.And(rest))
                        : LogicFunctions.or(parts.getFirst(), new Expr.Or(rest)),
                Type.BOOLEAN);
    }

    /// Gathers the limits on one value, which become one range test, and the conditions on one text column, which
    /// become one look-up by code. A condition moves only forwards, and only if it cannot fail.
    private List<Expr> group(List<Expr> conditions, boolean isAnd) {
        Map<Object, List<Expr>> groups = new LinkedHashMap<>();
        for (Expr condition : conditions) {
            groups.computeIfAbsent(groupKey(condition, isAnd), _ -> new ArrayList<>())
                    .add(condition);
        }
        List<Expr> grouped = new ArrayList<>(groups.size());
        for (List<Expr> group : groups.values()) {
            if (group.size() == 1) {
                grouped.add(group.getFirst());
            } else {
                grouped.add(isAnd ? new Expr.And(group) : new Expr.Or(group));
            }
        }
        return grouped;
    }

    private Object groupKey(Expr condition, boolean isAnd) {
        Limit limit = isAnd ? Limit.of(condition) : null;
        if (limit != null && isMovable(limit.value())) {
            return limit.value();
        }
        int column = of(condition).soleTextColumn();
        return column >= 0 && isMovable(condition) ? (Object) column : new Object();
    }

    private boolean isMovable(Expr expression) {
        return !of(expression).canFail && !of(expression).isVolatile;
    }

    private Term between(Expr value, List<Expr> limits) {
        long min = Long.MIN_VALUE;
        long max = Long.MAX_VALUE;
        for (Expr condition : limits) {
            Limit limit = Limit.of(condition);
            if (limit != null) {
                min = Math.max(min, limit.min());
                max = Math.min(max, limit.max());
            }
        }
        return call(Comparisons.between(value, new Range(min, max)), Type.BOOLEAN);
    }

    private Term choice(List<Expr> parts, Type type) {
        if (parts.size() == 1) {
            return of(parts.getFirst());
        }
        if (type.layout() == Layout.BYTES) {
            return textChoice(parts, type);
        }
        if (!areCheap(parts.subList(1, parts.size()))) {
            return new Term(type, Term.Form.CASE, of(parts));
        }
        Expr otherwise = new Expr.Case(parts.subList(2, parts.size()), type);
        return call(LogicFunctions.choose(parts.get(0), parts.get(1), otherwise), type);
    }

    /// A choice among literals chooses a code, so that its result is dictionary-coded.
    private Term textChoice(List<Expr> parts, Type type) {
        List<Value> entries = new ArrayList<>();
        List<Expr> coded = new ArrayList<>(parts);
        for (int i = 0; i < parts.size(); i++) {
            if (i % 2 == 1 || i == parts.size() - 1) {
                if (!(of(parts.get(i)).operation instanceof Term.Constant(Value value))) {
                    return new Term(type, Term.Form.CASE, of(parts));
                }
                coded.set(i, new Expr.Literal(value.isNull() ? value : new Value.Int(entries.size()), Type.INTEGER));
                entries.add(value.isNull() ? Value.text("") : value);
            }
        }
        var dictionary = new Dictionary((BytesVector) new VectorBuffer().of(Layout.BYTES, entries), entries.size());
        return new Term(type, new Term.Decode(dictionary), List.of(choice(coded, Type.INTEGER)));
    }

    private Term coalesce(List<Expr> arguments, Type type) {
        Expr first = arguments.getFirst();
        List<Expr> rest = arguments.subList(1, arguments.size());
        if (rest.isEmpty()) {
            return of(first);
        }
        if (!areCheap(rest)) {
            return new Term(type, Term.Form.COALESCE, of(arguments));
        }
        return call(LogicFunctions.choose(new Expr.IsNull(first), new Expr.Coalesce(rest, type), first), type);
    }

    private boolean areCheap(List<Expr> expressions) {
        int cost = expressions.size();
        for (Expr expression : expressions) {
            cost += of(expression).cost;
        }
        return cost < Term.EXPENSIVE;
    }
}
