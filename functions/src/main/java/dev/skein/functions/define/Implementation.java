package dev.skein.functions.define;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// How to compute one call: a public static method, which a kernel calls once for each row.
///
/// The method takes each of `arguments` by its layout: `long`; `double`; `long high, long low`; or
/// `byte[] data, int offset, int length`. After them it may take `constant`, and then a [Result]. It returns a
/// `long`, `double` or `boolean`, or is `void` and writes to the [Result]. A row with a NULL argument gives NULL
/// without a call, unless the method [sees NULLs][Trait#SEES_NULLS].
///
/// @param arguments need not be the call's own: they may be fewer, reordered or wrapped in other expressions
/// @param constant what was prepared once for all rows; it is shared between threads
public record Implementation(
        Method method,
        List<Expr> arguments,
        @Nullable Object constant,
        Set<Trait> traits,
        @Nullable Shortcut shortcut) {
    private static final ClassValue<Map<String, Method>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> owner) {
            Map<String, Method> methods = new HashMap<>();
            Set<String> overloaded = new HashSet<>();
            for (Method method : owner.getMethods()) {
                if (Modifier.isStatic(method.getModifiers()) && methods.put(method.getName(), method) != null) {
                    overloaded.add(method.getName());
                }
            }
            methods.keySet().removeAll(overloaded);
            return methods;
        }
    };

    public enum Trait {
        /// Some arguments make the call fail.
        CAN_FAIL,
        /// Each argument is followed by a `boolean` that says whether it is NULL.
        SEES_NULLS,
        /// The result is a [part][Result#slice] of the first argument.
        SLICES,
        /// A cast: where the method gives NULL, the first argument does not convert.
        NULL_IS_FAILURE,
        /// Equal arguments may give different results.
        VOLATILE
    }

    /// A method without checks, for batches whose bounds show that it is right. It takes every argument as one `long`
    /// or `double`, then perhaps the constant. It never throws, whatever it is given, and never gives NULL.
    public record Shortcut(Method method, Proof proof) {}

    @FunctionalInterface
    public interface Proof {
        /// The bounds of the result if the shortcut is right for all arguments within `bounds`; otherwise null.
        @Nullable
        Range resultBounds(Range[] bounds);
    }

    public static Implementation of(Class<?> owner, String method, List<Expr> arguments) {
        return new Implementation(find(owner, method), arguments, null, Set.of(), null);
    }

    public static Implementation of(Class<?> owner, String method, Expr... arguments) {
        return of(owner, method, List.of(arguments));
    }

    /// A call that a [BatchFunction] computes in place of a method.
    public static Implementation overBatches(List<Expr> arguments, BatchFunction.Factory factory) {
        return of(Implementation.class, "overBatches", arguments).withConstant(factory);
    }

    public static Method find(Class<?> owner, String name) {
        Method method = METHODS.get(owner).get(name);
        if (method == null) {
            throw new IllegalArgumentException(owner.getName() + " needs exactly one public static method " + name);
        }
        return method;
    }

    /// The same exact number as a 128-bit argument. The cast costs nothing.
    public static Expr widened(Expr number) {
        Type type = number.type();
        if (type.layout() == Layout.WIDE) {
            return number;
        }
        return as(number, type.isDecimal() ? Type.decimal(Type.MAX_PRECISION, type.scale()) : Type.HUGEINT);
    }

    public static Expr as(Expr argument, Type type) {
        return argument.type().equals(type) ? argument : new Expr.Cast(argument, type, false);
    }

    /// The same function over one half of a call's arguments, or the one argument that is there. A variadic function
    /// combines the halves.
    public static Expr half(Expr.Call call, boolean second) {
        List<Expr> all = call.arguments();
        int middle = (all.size() + 1) / 2;
        List<Expr> half = second ? all.subList(middle, all.size()) : all.subList(0, middle);
        return half.size() == 1 ? half.getFirst() : new Expr.Call(call.function(), half, call.type());
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public Implementation with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Implementation(method, arguments, constant, more, shortcut);
    }

    public Implementation failingIf(boolean canFail) {
        return canFail ? with(Trait.CAN_FAIL) : this;
    }

    public Implementation withConstant(Object value) {
        return new Implementation(method, arguments, value, traits, shortcut);
    }

    /// Adds a shortcut from the class of the method.
    public Implementation withShortcut(String name, Proof proof) {
        var added = new Shortcut(find(method.getDeclaringClass(), name), proof);
        return new Implementation(method, arguments, constant, traits, added);
    }
}
