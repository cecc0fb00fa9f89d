package dev.skein.functions.nested;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Argument;
import dev.skein.functions.Coercions;
import dev.skein.functions.Failures;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload.Typing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// For defining a function in terms of others, and for typing it.
public final class Formulas {
    /// The result has the type of the first argument.
    static final Typing AS_FIRST = from(type -> type);

    private Formulas() {}

    /// Computes each argument once, and then the formula, which is given stand-ins for them.
    public static Implementation of(List<Expr> arguments, Function<List<Expr>, Expr> formula) {
        List<Expr> columns = new ArrayList<>();
        arguments.forEach(argument -> columns.add(new Expr.Column(columns.size(), argument.type())));
        Expr body = formula.apply(columns);
        return Implementation.overBatches(arguments, compiler -> compiler.compile(body))
                .failingIf(Failures.canFail(body));
    }

    public static Expr call(String function, Type type, Expr... arguments) {
        return new Expr.Call(function, List.of(arguments), type);
    }

    public static Expr list(Type element, List<Expr> elements) {
        return new Expr.Call("list_value", elements, Type.list(element));
    }

    public static Expr field(Expr struct, int index) {
        return call("struct_extract_at", struct.type().member(index), struct, integer(index + 1L));
    }

    public static Expr nullOf(Type type) {
        return new Expr.Literal(Value.NULL, type);
    }

    /// `value`, or NULL where `source` is.
    public static Expr unlessNull(Expr source, Expr value) {
        return new Expr.Case(List.of(new Expr.IsNull(source), nullOf(value.type()), value), value.type());
    }

    static Expr list(Expr element) {
        return list(element.type(), List.of(element));
    }

    static Expr integer(long value) {
        return new Expr.Literal(new Value.Int(value), Type.BIGINT);
    }

    static Expr isPresent(Expr value) {
        return call("not", Type.BOOLEAN, new Expr.IsNull(value));
    }

    /// The result's type follows from the first parameter's.
    static Typing from(UnaryOperator<Type> result) {
        return (proposed, _) ->
                giving(proposed, result.apply(proposed.parameters().getFirst()));
    }

    static Signature giving(Signature proposed, Type result) {
        return new Signature(proposed.name(), proposed.parameters(), result);
    }

    static Type common(Type type, Argument other) {
        return Coercions.commonType(List.of(new Argument(type, null), other));
    }

    static Type common(List<Type> types) {
        return Coercions.commonType(
                types.stream().map(type -> new Argument(type, null)).toList());
    }

    static SkeinException misuse(String message) {
        return new SkeinException(ErrorCode.BINDER, message);
    }

    static SkeinException invalid(String message) {
        return new SkeinException(ErrorCode.INVALID_INPUT, message);
    }
}
