package dev.skein.functions.define;

import dev.skein.core.type.Type;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Overload.Typing;
import java.util.ArrayList;
import java.util.List;

/// A function: its names, its line in the documentation, and its overloads. Of overloads that fit equally well, the
/// first wins.
public final class Definition {
    private static final Typing AS_DECLARED = (proposed, _) -> proposed;

    private final Class<?> owner;
    private final List<String> names;
    private final String description;
    private final List<Overload> overloads = new ArrayList<>();
    private boolean deterministic = true;
    private boolean foldsConstants;

    Definition(Class<?> owner, List<String> names, String description) {
        this.owner = owner;
        this.names = names;
        this.description = description;
    }

    /// Adds an overload that passes its arguments to a method which never fails.
    public Definition method(String method, Type result, Type... parameters) {
        return custom(call -> Implementation.of(owner, method, call.arguments()), result, parameters);
    }

    public Definition method(String method, Trait trait, Type result, Type... parameters) {
        deterministic &= trait != Trait.VOLATILE;
        return custom(call -> Implementation.of(owner, method, call.arguments()).with(trait), result, parameters);
    }

    /// Adds an overload that looks at the call to choose its method.
    public Definition custom(Implementer implementer, Type result, Type... parameters) {
        return generic(AS_DECLARED, implementer, result, parameters);
    }

    /// Adds an overload whose types depend on its arguments.
    public Definition generic(Typing typing, Implementer implementer, Type result, Type... parameters) {
        overloads.add(new Overload(List.of(parameters), false, result, typing, implementer));
        return this;
    }

    /// Adds an overload that takes one or more arguments of one kind.
    public Definition variadic(Typing typing, Implementer implementer, Type result, Type parameter) {
        overloads.add(new Overload(List.of(parameter), true, result, typing, implementer));
        return this;
    }

    /// Adds an overload that takes one or more arguments of any type.
    public Definition variadic(Typing typing, Implementer implementer, Type result) {
        overloads.add(new Overload(List.of(Overload.ANY), true, result, typing, implementer));
        return this;
    }

    /// Has the binder compute the arguments that are constant, so that typing sees their values.
    public Definition foldingConstants() {
        foldsConstants = true;
        return this;
    }

    public boolean foldsConstants() {
        return foldsConstants;
    }

    /// Keeps the planner from computing a call ahead of time, or fewer times than it is written.
    public Definition varying() {
        deterministic = false;
        return this;
    }

    public String name() {
        return names.getFirst();
    }

    /// The canonical name, then the aliases.
    public List<String> names() {
        return names;
    }

    public String description() {
        return description;
    }

    public List<Overload> overloads() {
        return overloads;
    }

    public boolean isDeterministic() {
        return deterministic;
    }
}
