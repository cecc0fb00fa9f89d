package dev.skein.functions.define;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.Argument;
import dev.skein.functions.Signature;
import java.util.List;

/// One form of a function.
///
/// @param variadic whether the last parameter repeats
/// @param result the result's type as the documentation gives it; `typing` has the last word
public record Overload(List<Type> parameters, boolean variadic, Type result, Typing typing, Implementer implementer) {
    /// As a parameter, takes any type.
    public static final Type ANY = Type.NULL;

    /// As a parameter, takes a DECIMAL of any precision and scale.
    public static final Type DECIMAL = Type.of(Type.Kind.DECIMAL);
    /// As parameters, these take any type of their kind.
    public static final Type LIST = Type.of(Type.Kind.LIST);

    public static final Type STRUCT = Type.of(Type.Kind.STRUCT);
    public static final Type MAP = Type.of(Type.Kind.MAP);

    @FunctionalInterface
    public interface Typing {
        /// Settles the types of a call. In `proposed`, a parameter declared as [#ANY] or [#DECIMAL] has the argument's
        /// type, or the DECIMAL that holds it.
        Signature settle(Signature proposed, List<Argument> arguments);
    }

    @FunctionalInterface
    public interface Implementer {
        Implementation implement(Expr.Call call);
    }

    public boolean takes(int argumentCount) {
        return variadic ? argumentCount >= parameters.size() : argumentCount == parameters.size();
    }

    public Type parameter(int index) {
        return parameters.get(Math.min(index, parameters.size() - 1));
    }
}
