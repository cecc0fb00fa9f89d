package dev.skein.functions.cast;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Type.Kind;
import dev.skein.core.type.Value;
import dev.skein.functions.define.BatchFunction;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.nested.ArrayFunctions;
import dev.skein.functions.nested.Formulas;
import dev.skein.functions.nested.Lambdas;
import dev.skein.functions.nested.MapFunctions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/// The casts to nested types. TRY_CAST makes NULL of the innermost value that does not convert.
final class NestedCasts {
    private NestedCasts() {}

    static boolean exists(Type from, Type to) {
        if (from.kind() == Kind.STRUCT && to.kind() == Kind.MAP) {
            return from.names().size() == from.children().size()
                    && from.children().stream()
                            .allMatch(field -> Casts.exists(field, to.children().getLast()));
        }
        if (from.kind() != to.kind()
                || (!byName(from, to) && from.children().size() != to.children().size())) {
            return from.kind() == Kind.VARCHAR;
        }
        List<Integer> filled = filled(from, to);
        return (!filled.isEmpty() || to.children().isEmpty())
                && filled.stream()
                        .allMatch(i -> Casts.exists(
                                sourceType(from, to, i), to.children().get(i)));
    }

    static boolean canFail(Type from, Type to) {
        return from.kind() != to.kind()
                || (to.isArray() && from.precision() != to.precision())
                || to.kind() == Kind.MAP
                || filled(from, to).stream()
                        .anyMatch(i -> Casts.canFail(
                                sourceType(from, to, i), to.children().get(i)));
    }

    static Implementation implement(Expr value, Type to, boolean orNull) {
        Type from = value.type();
        if (to.isArray()) {
            return ArrayFunctions.sized(cast(value, to.unsized(), orNull), to, orNull);
        }
        if (from.kind() == Kind.VARCHAR) {
            return fromText(value, to, orNull);
        }
        if (to.kind() == Kind.STRUCT) {
            return Formulas.of(List.of(value), given -> struct(given.getFirst(), to, orNull));
        }
        if (from.unsized().equals(to)) {
            return Formulas.of(List.of(value), List::getFirst);
        }
        if (to.kind() == Kind.LIST) {
            return Lambdas.implement(eachElement(value, to.element(), orNull));
        }
        Expr entries = from.kind() == Kind.MAP
                ? eachElement(Formulas.call("map_entries", Type.list(from.element()), value), to.element(), orNull)
                : entries(value, to, orNull);
        return MapFunctions.checked(entries, to, orNull);
    }

    /// Splits the text into a value of the right shape that holds text, which is then cast in its turn.
    private static Implementation fromText(Expr text, Type to, boolean orNull) {
        Type parts = to.withChildren(Collections.nCopies(to.children().size(), Type.VARCHAR));
        boolean isMap = to.kind() == Kind.MAP;
        Expr rest = isMap
                ? cast(new Expr.Column(0, Type.list(parts.element())), Type.list(to.element()), orNull)
                : cast(new Expr.Column(0, parts), to, orNull);
        Implementation whole = Implementation.overBatches(List.of(text), compiler -> {
            BatchFunction read = new NestedReader(to, orNull).andThen(compiler.compile(rest));
            return isMap ? read.andThen(MapFunctions.checker(to, orNull)) : read;
        });
        return orNull ? whole : whole.with(Trait.CAN_FAIL);
    }

    private static Expr struct(Expr value, Type to, boolean orNull) {
        List<Expr> fields = new ArrayList<>();
        for (Type field : to.children()) {
            int source = source(value.type(), to, fields.size());
            fields.add(source < 0 ? Formulas.nullOf(field) : cast(Formulas.field(value, source), field, orNull));
        }
        return Formulas.unlessNull(value, new Expr.Call("row", fields, to));
    }

    private static Expr entries(Expr struct, Type map, boolean orNull) {
        List<Expr> entries = new ArrayList<>();
        for (String name : struct.type().names()) {
            Expr key = cast(
                    new Expr.Literal(Value.text(name), Type.VARCHAR),
                    map.children().getFirst(),
                    orNull);
            Expr value =
                    cast(Formulas.field(struct, entries.size()), map.children().getLast(), orNull);
            entries.add(Formulas.call("row", map.element(), key, value));
        }
        return Formulas.unlessNull(struct, Formulas.list(map.element(), entries));
    }

    private static Expr.Apply eachElement(Expr list, Type element, boolean orNull) {
        Expr body = cast(new Expr.Column(Expr.Apply.ELEMENT, list.type().element()), element, orNull);
        return new Expr.Apply(Expr.Traversal.TRANSFORM, body, List.of(list), Type.list(element));
    }

    private static Expr cast(Expr value, Type to, boolean orNull) {
        return new Expr.Cast(value, to, orNull);
    }

    /// The children of `to` that get a value.
    private static List<Integer> filled(Type from, Type to) {
        return IntStream.range(0, to.children().size())
                .filter(child -> source(from, to, child) >= 0)
                .boxed()
                .toList();
    }

    private static Type sourceType(Type from, Type to, int child) {
        return from.children().get(source(from, to, child));
    }

    private static int source(Type from, Type to, int child) {
        return byName(from, to) ? from.fieldIndex(to.names().get(child)) : child;
    }

    private static boolean byName(Type from, Type to) {
        return !from.names().isEmpty() && !to.names().isEmpty();
    }
}
