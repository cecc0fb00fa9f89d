package dev.skein.planner.optimize.scalar;

import dev.skein.core.plan.Comparison;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Failures;
import dev.skein.functions.FunctionRegistry;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/// Builds conditions, takes them apart, and says where they may be moved.
public final class Conditions {
    public static final Expr TRUE = new Expr.Literal(Value.TRUE, Type.BOOLEAN);
    public static final Expr FALSE = new Expr.Literal(Value.FALSE, Type.BOOLEAN);

    private static final Set<String> NULL_ON_NULL =
            Set.of("+", "-", "*", "/", "//", "%", "||", "negate", "not", "like", "ilike");

    private Conditions() {}

    public static List<Expr> conjuncts(Expr condition) {
        if (condition instanceof Expr.And(List<Expr> terms)) {
            return terms;
        }
        return condition.equals(TRUE) ? List.of() : List.of(condition);
    }

    public static Expr and(List<Expr> terms) {
        return switch (terms.size()) {
            case 0 -> TRUE;
            case 1 -> terms.getFirst();
            default -> new Expr.And(List.copyOf(terms));
        };
    }

    public static Expr or(List<Expr> terms) {
        return switch (terms.size()) {
            case 0 -> FALSE;
            case 1 -> terms.getFirst();
            default -> new Expr.Or(List.copyOf(terms));
        };
    }

    public static Expr not(Expr condition) {
        return new Expr.Call("not", List.of(condition), Type.BOOLEAN);
    }

    public static boolean isNot(Expr expression) {
        return expression instanceof Expr.Call call && call.function().equals("not");
    }

    public static boolean isDeterministic(Expr expression) {
        if (expression instanceof Expr.Call call && !FunctionRegistry.builtIn().isDeterministic(call.function())) {
            return false;
        }
        if (expression instanceof Expr.Apply apply && !isDeterministic(apply.body())) {
            return false;
        }
        for (Expr child : expression.children()) {
            if (!isDeterministic(child)) {
                return false;
            }
        }
        return true;
    }

    /// Whether the expression may be evaluated on more rows, or more often, than the query says.
    public static boolean isHarmless(Expr expression) {
        return !Failures.canFail(expression) && isDeterministic(expression);
    }

    /// Whether this is an equality like `a = b - 1`, which can fail only on an integer at the very end of its type.
    public static boolean isOffsetEquality(Expr condition) {
        return condition instanceof Expr.Compare(Comparison comparison, Expr left, Expr right)
                && comparison == Comparison.EQUAL
                && isHarmlessButForOffset(left)
                && isHarmlessButForOffset(right);
    }

    private static boolean isHarmlessButForOffset(Expr operand) {
        boolean isOffset = operand instanceof Expr.Call(String function, List<Expr> terms, Type type)
                && (function.equals("+") || function.equals("-"))
                && (type.equals(Type.INTEGER) || type.equals(Type.BIGINT))
                && terms.getLast() instanceof Expr.Literal(Value.Int(long step), Type _)
                && step == (short) step;
        return isHarmless(isOffset ? operand.children().getFirst() : operand);
    }

    /// Whether the condition cannot be true when all of the given columns are NULL.
    public static boolean rejectsNulls(Expr condition, IntPredicate columns) {
        return switch (condition) {
            case Expr.And(List<Expr> terms) -> terms.stream().anyMatch(term -> rejectsNulls(term, columns));
            case Expr.Or(List<Expr> terms) -> terms.stream().allMatch(term -> rejectsNulls(term, columns));
            case Expr.Call call
            when isNot(call) && call.arguments().getFirst() instanceof Expr.IsNull(Expr tested) ->
                isNull(tested, columns);
            default -> isNull(condition, columns);
        };
    }

    private static boolean isNull(Expr expression, IntPredicate columns) {
        if (expression instanceof Expr.Column column) {
            return columns.test(column.index());
        }
        boolean passesNullOn = switch (expression) {
            case Expr.Cast _, Expr.In _ -> true;
            case Expr.Compare compare ->
                compare.comparison() != Comparison.DISTINCT && compare.comparison() != Comparison.NOT_DISTINCT;
            case Expr.Call call -> NULL_ON_NULL.contains(call.function());
            default -> false;
        };
        return passesNullOn && expression.children().stream().anyMatch(child -> isNull(child, columns));
    }
}
