package dev.skein.functions.time;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.DATE;
import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.INTEGER;
import static dev.skein.core.type.Type.INTERVAL;
import static dev.skein.core.type.Type.TIME;
import static dev.skein.core.type.Type.TIMESTAMP;
import static dev.skein.core.type.Type.TIMESTAMPTZ;
import static dev.skein.functions.time.Civil.FINITE_DATES;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Proof;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Overload.Implementer;
import java.util.List;

/// Adds the temporal overloads to the arithmetic operators.
public final class TimeOperators {
    private TimeOperators() {}

    public static void addition(Definition plus) {
        commutative(plus, days("addDays", bounds -> bounds[0].plus(bounds[1])), DATE, DATE, INTEGER);
        commutative(plus, moving("addInterval"), TIMESTAMP, DATE, INTERVAL);
        commutative(plus, moving("addInterval"), TIMESTAMP, TIMESTAMP, INTERVAL);
        commutative(plus, moving("addInterval"), TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL);
        commutative(plus, total("addToTime"), TIME, TIME, INTERVAL);
        commutative(plus, failing(TimeArithmetic.class, "atTime"), TIMESTAMP, DATE, TIME);
        plus.custom(failing(Intervals.class, "add"), INTERVAL, INTERVAL, INTERVAL);
    }

    public static void subtraction(Definition minus) {
        Implementer between = call -> total("subtractDaysUnchecked")
                .implement(call)
                .withShortcut("subtractDaysUnchecked", bounds -> bounds[0].minus(bounds[1]));
        minus.custom(days("subtractDays", bounds -> bounds[0].minus(bounds[1])), DATE, DATE, INTEGER)
                .custom(between, BIGINT, DATE, DATE)
                .custom(moving("subtractInterval"), TIMESTAMP, DATE, INTERVAL)
                .custom(moving("subtractInterval"), TIMESTAMP, TIMESTAMP, INTERVAL)
                .custom(moving("subtractInterval"), TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL)
                .custom(total("subtractFromTime"), TIME, TIME, INTERVAL)
                .custom(failing(TimeArithmetic.class, "between"), INTERVAL, TIMESTAMP, TIMESTAMP)
                .custom(failing(TimeArithmetic.class, "between"), INTERVAL, TIMESTAMPTZ, TIMESTAMPTZ)
                .custom(failing(Intervals.class, "subtract"), INTERVAL, INTERVAL, INTERVAL);
    }

    public static void multiplication(Definition times) {
        commutative(times, failing(Intervals.class, "multiply"), INTERVAL, INTERVAL, BIGINT);
        commutative(times, failing(Intervals.class, "scale"), INTERVAL, INTERVAL, DOUBLE);
    }

    public static void division(Definition divide) {
        divide.custom(failing(Intervals.class, "divide"), INTERVAL, INTERVAL, DOUBLE);
    }

    public static void negation(Definition negate) {
        negate.custom(failing(Intervals.class, "negate"), INTERVAL, INTERVAL);
    }

    /// For `isinf` and `isfinite`.
    public static void infinityTest(Definition function, String method) {
        for (Type type : List.of(DATE, TIMESTAMP, TIMESTAMPTZ)) {
            Expr infinity = Calls.integer(type.equals(DATE) ? Civil.INFINITE_DATE : Civil.INFINITE_TIMESTAMP);
            function.custom(
                    call -> Implementation.of(TimeArithmetic.class, method, Calls.followedBy(call, infinity)),
                    BOOLEAN,
                    type);
        }
    }

    private static void commutative(Definition operator, Implementer forward, Type result, Type left, Type right) {
        Implementer backward = call -> forward.implement(
                new Expr.Call(call.function(), call.arguments().reversed(), call.type()));
        operator.custom(forward, result, left, right).custom(backward, result, right, left);
    }

    private static Implementer days(String method, Proof proof) {
        return call -> failing(TimeArithmetic.class, method)
                .implement(call)
                .withShortcut(
                        method + "Unchecked",
                        bounds -> FINITE_DATES.contains(bounds[0])
                                ? FINITE_DATES.admit(proof.resultBounds(bounds))
                                : null);
    }

    private static Implementer moving(String method) {
        return call -> {
            Expr start = Implementation.as(call.arguments().getFirst(), call.type());
            return Implementation.of(
                            TimeArithmetic.class,
                            method,
                            start,
                            call.arguments().getLast())
                    .with(Trait.CAN_FAIL);
        };
    }

    private static Implementer total(String method) {
        return call -> Implementation.of(TimeArithmetic.class, method, call.arguments());
    }

    private static Implementer failing(Class<?> owner, String method) {
        return call -> Implementation.of(owner, method, call.arguments()).with(Trait.CAN_FAIL);
    }
}
