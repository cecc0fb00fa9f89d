package dev.skein.functions;

import dev.skein.core.type.Type;
import dev.skein.core.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The part of [Coercions] that looks inside nested types.
final class NestedCoercions {
    /// Text is read as a nested value only if no other overload takes it.
    private static final int TEXT_COST = 300;

    interface Pairing {
        @Nullable
        Type combine(Argument left, Argument right);
    }

    private NestedCoercions() {}

    /// In a UNION, text holds anything, at any depth.
    static @Nullable Type unite(Argument first, Argument second) {
        Type left = first.type();
        Type right = second.type();
        if (left.equals(Type.VARCHAR) || right.equals(Type.VARCHAR)) {
            return Type.VARCHAR;
        }
        return left.isNested() && left.kind() == right.kind()
                ? combine(left, right, NestedCoercions::unite)
                : Coercions.combine(first, second, false);
    }

    /// The type that a NULL has where any type of a kind is taken.
    static Type ofNulls(Kind kind) {
        return switch (kind) {
            case LIST -> Type.list(Type.NULL);
            case MAP -> Type.map(Type.NULL, Type.NULL);
            default -> Type.tuple(List.of());
        };
    }

    static int cost(Argument argument, Type parameter) {
        Type type = argument.type();
        List<Type> wanted = parameter.children();
        if (type.kind() == Kind.NULL) {
            return Coercions.ANY_COST + 1;
        }
        if (type.kind() != parameter.kind()
                || (!wanted.isEmpty() && wanted.size() != type.children().size())) {
            return Coercions.isTextLiteral(argument) && !wanted.isEmpty() ? TEXT_COST : Coercions.IMPOSSIBLE;
        }
        int worst = 0;
        for (int i = 0; i < wanted.size(); i++) {
            worst = Math.max(worst, Coercions.cost(new Argument(type.children().get(i), null), wanted.get(i)));
        }
        return worst;
    }

    /// For two types of one kind. STRUCTs with names give all the fields of both.
    static @Nullable Type combine(Type left, Type right, Pairing pairing) {
        if (left.precision() != right.precision()) {
            Type list = left.isArray() && right.isArray() ? null : combine(left.unsized(), right.unsized(), pairing);
            return list == null ? null : Type.array(list.element(), left.precision() + right.precision());
        }
        boolean byName = !left.names().isEmpty() && !right.names().isEmpty();
        if (!byName && left.children().size() != right.children().size()) {
            return null;
        }
        List<String> names = new ArrayList<>(left.isTuple() ? right.names() : left.names());
        List<Type> members = new ArrayList<>(left.children());
        for (int i = 0; i < right.children().size(); i++) {
            int place = byName ? left.fieldIndex(right.names().get(i)) : i;
            if (place < 0) {
                names.add(right.names().get(i));
                members.add(right.children().get(i));
            } else if (member(members.get(place), right.children().get(i), pairing) instanceof Type common) {
                members.set(place, common);
            } else {
                return null;
            }
        }
        return names.isEmpty() ? left.withChildren(members) : Type.struct(names, members);
    }

    private static @Nullable Type member(Type left, Type right, Pairing pairing) {
        if (left.kind() == Kind.NULL || right.kind() == Kind.NULL) {
            return left.kind() == Kind.NULL ? right : left;
        }
        return pairing.combine(new Argument(left, null), new Argument(right, null));
    }
}
