package dev.skein.functions.number;

import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.FLOAT;
import static dev.skein.core.type.Type.INTEGER;
import static dev.skein.core.type.Type.TINYINT;
import static dev.skein.functions.define.Overload.DECIMAL;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Overload.Typing;
import dev.skein.functions.time.TimeOperators;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;

/// Declares the arithmetic operators and the numeric functions.
public final class NumberFunctions {
    static final List<Type> INTEGERS = List.of(
            Type.BIGINT,
            INTEGER,
            Type.HUGEINT,
            Type.SMALLINT,
            TINYINT,
            Type.UTINYINT,
            Type.USMALLINT,
            Type.UINTEGER,
            Type.UBIGINT);
    private static final List<Type> SIGNED = INTEGERS.subList(0, INTEGERS.indexOf(Type.UTINYINT));
    private static final Typing UNCHANGED = (call, _) -> DecimalTypes.unchanged(call);
    private static final Typing SUM = (call, _) -> DecimalTypes.sum(call);

    private NumberFunctions() {}

    public static Family operators() {
        var family = new Family("Arithmetic", RealArithmetic.class);
        Definition add = family.define("+ add date_add", "Addition");
        TimeOperators.addition(arithmetic(add, 2, SUM, ExactCalls::add, "add"));
        Definition subtract = family.define("- subtract", "Subtraction");
        TimeOperators.subtraction(arithmetic(subtract, 2, SUM, ExactCalls::subtract, "subtract"));
        Definition multiply = family.define("* multiply", "Multiplication");
        arithmetic(multiply, 2, (call, _) -> DecimalTypes.product(call), ExactCalls::multiply, "multiply");
        TimeOperators.multiplication(multiply);
        TimeOperators.division(reals(family.define("/", "Floating-point division"), 2, "divide"));
        integers(family.define("// divide", "Division that truncates integers; fails on zero"), 2, ExactCalls::divide)
                .method("divideByNonZero", Trait.CAN_FAIL, DOUBLE, DOUBLE, DOUBLE)
                .custom(call -> inDoubles(call).with(Trait.CAN_FAIL), FLOAT, FLOAT, FLOAT);
        Definition remainder = family.define("% mod", "The remainder, with the sign of the dividend");
        arithmetic(remainder, 2, (call, _) -> DecimalTypes.remainder(call), ExactCalls::remainder, "remainder");
        Definition negate = family.define("negate", "Unary minus");
        TimeOperators.negation(arithmetic(negate, 1, UNCHANGED, ExactCalls::negate, "negate"));
        return family;
    }

    public static Family functions() {
        var family = new Family("Numbers", RealArithmetic.class);
        arithmetic(family.define("abs @", "The magnitude"), 1, UNCHANGED, ExactCalls::abs, "abs");
        family.define("sign", "-1, 0 or 1")
                .custom(ExactCalls::sign, TINYINT, Type.HUGEINT)
                .custom(ExactCalls::sign, TINYINT, DECIMAL)
                .method("sign", TINYINT, DOUBLE);
        rounding(family.define("floor", "Rounds down"), RoundingMode.FLOOR, "floor");
        rounding(family.define("ceil ceiling", "Rounds up"), RoundingMode.CEILING, "ceil");
        toPlaces(family.define("round", "Rounds to some places, halves away from zero"), RoundingMode.HALF_UP, "round");
        toPlaces(family.define("trunc", "Rounds to some places, towards zero"), RoundingMode.DOWN, "truncate");
        Definition even = family.define("round_even roundbankers", "Rounds to some places, halves to even");
        toPlaces(even, RoundingMode.HALF_EVEN, "roundEven");
        family.define("pow power ** ^", "A base to a power").method("power", DOUBLE, DOUBLE, DOUBLE);
        fromMath(family.define("sqrt", "The square root"), "sqrt");
        fromMath(family.define("cbrt", "The cube root"), "cbrt");
        fromMath(family.define("exp", "e to a power"), "exp");
        fromMath(family.define("ln", "The natural logarithm"), "log");
        fromMath(family.define("log10", "The logarithm to base 10"), "log10");
        fromMath(family.define("log", "The logarithm to base 10, or to the base that comes first"), "log10")
                .method("logarithm", DOUBLE, DOUBLE, DOUBLE);
        family.define("log2", "The logarithm to base 2").method("log2", DOUBLE, DOUBLE);
        fromMath(family.define("sin", "The sine"), "sin");
        fromMath(family.define("cos", "The cosine"), "cos");
        fromMath(family.define("tan", "The tangent"), "tan");
        fromMath(family.define("asin", "The inverse sine"), "asin");
        fromMath(family.define("acos", "The inverse cosine"), "acos");
        fromMath(family.define("atan", "The inverse tangent"), "atan");
        family.define("atan2", "The angle of the point (y, x)").custom(math("atan2"), DOUBLE, DOUBLE, DOUBLE);
        fromMath(family.define("degrees", "Radians as degrees"), "toDegrees");
        fromMath(family.define("radians", "Degrees as radians"), "toRadians");
        family.define("pi", "π").method("pi", DOUBLE);
        family.define("random", "A random number from 0 up to 1").method("random", Trait.VOLATILE, DOUBLE);
        family.define("isnan", "Whether a number is NaN").method("isNan", BOOLEAN, DOUBLE);
        TimeOperators.infinityTest(
                family.define("isinf", "Whether a number is infinite").method("isInfinite", BOOLEAN, DOUBLE),
                "isInfinite");
        TimeOperators.infinityTest(
                family.define("isfinite", "Whether a number is neither infinite nor NaN")
                        .method("isFinite", BOOLEAN, DOUBLE),
                "isFinite");
        return family;
    }

    private static Definition arithmetic(
            Definition function, int arity, Typing typing, Implementer exact, String real) {
        integers(function, arity, exact).generic(typing, exact, DECIMAL, repeat(DECIMAL, arity));
        return reals(function, arity, real);
    }

    private static Definition integers(Definition function, int arity, Implementer implementer) {
        for (Type type : INTEGERS) {
            function.custom(implementer, type, repeat(type, arity));
        }
        return function;
    }

    private static Definition reals(Definition function, int arity, String method) {
        return function.method(method, DOUBLE, repeat(DOUBLE, arity))
                .custom(NumberFunctions::inDoubles, FLOAT, repeat(FLOAT, arity));
    }

    private static Implementer rounding(Definition function, RoundingMode mode, String method) {
        Implementer exact = call -> ExactCalls.round(call, mode);
        reals(function, 1, method).generic(DecimalTypes::rounded, exact, DECIMAL, DECIMAL);
        return exact;
    }

    private static void toPlaces(Definition function, RoundingMode mode, String method) {
        Implementer exact = rounding(function, mode, method);
        function.foldingConstants()
                .method(method + "To", DOUBLE, DOUBLE, INTEGER)
                .custom(NumberFunctions::inDoubles, FLOAT, FLOAT, INTEGER)
                .generic(DecimalTypes::rounded, exact, DECIMAL, DECIMAL, INTEGER);
        for (Type type : mode == RoundingMode.DOWN ? INTEGERS : SIGNED) {
            function.custom(exact, type, type).custom(exact, type, type, INTEGER);
        }
    }

    private static Definition fromMath(Definition function, String method) {
        return function.custom(math(method), DOUBLE, DOUBLE);
    }

    private static Implementer math(String method) {
        return call -> Implementation.of(Math.class, method, call.arguments());
    }

    /// Computes a function of FLOATs in doubles, and rounds once. For arithmetic that gives the same bits as floats.
    private static Implementation inDoubles(Expr.Call call) {
        List<Expr> arguments = call.arguments().stream()
                .map(argument -> argument.type().equals(FLOAT) ? Implementation.as(argument, DOUBLE) : argument)
                .toList();
        return Implementation.of(RealArithmetic.class, "toFloat", new Expr.Call(call.function(), arguments, DOUBLE));
    }

    private static Type[] repeat(Type type, int count) {
        return Collections.nCopies(count, type).toArray(new Type[0]);
    }
}
