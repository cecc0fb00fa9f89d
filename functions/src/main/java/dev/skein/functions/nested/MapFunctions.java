package dev.skein.functions.nested;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.INTEGER;
import static dev.skein.core.type.Type.UBIGINT;
import static dev.skein.functions.define.Overload.ANY;
import static dev.skein.functions.define.Overload.LIST;
import static dev.skein.functions.define.Overload.MAP;
import static dev.skein.functions.nested.Formulas.call;
import static dev.skein.functions.nested.Formulas.giving;
import static dev.skein.functions.nested.Row.failing;
import static dev.skein.functions.nested.Row.strict;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.Argument;
import dev.skein.functions.Signature;
import dev.skein.functions.define.BatchFunction;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Overload.Typing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The functions on MAPs.
public final class MapFunctions {
    private static final int KEY = 0;
    private static final int VALUE = 1;

    private MapFunctions() {}

    public static Family functions() {
        var family = new Family("Maps", MapFunctions.class);
        family.define("map", "A MAP of a list of keys and a list of values; also `MAP {k: v}`")
                .custom(strict(Lists::pack), Type.map(Type.NULL, Type.NULL))
                .generic(MapFunctions::ofLists, failing(strict(MapFunctions::zip)), MAP, LIST, LIST);
        family.define("map_from_entries", "A MAP of a list of pairs")
                .generic(
                        MapFunctions::ofEntries,
                        call -> checked(call.arguments().getFirst(), call.type(), false),
                        MAP,
                        LIST);
        family.define("map_concat", "The entries of all the maps; the last value for a key counts")
                .variadic(MapFunctions::sameMaps, Row.strictIn(0, MapFunctions::concat), MAP, MAP);
        family.define("map_entries", "The entries, as STRUCTs of `key` and `value`")
                .generic(Formulas.from(map -> Type.list(map.element())), formula(List::getFirst), LIST, MAP);
        family.define("map_keys", "The keys").generic(sideType(KEY), strict(row -> side(row, KEY)), LIST, MAP);
        family.define("map_values", "The values").generic(sideType(VALUE), strict(row -> side(row, VALUE)), LIST, MAP);
        family.define("cardinality", "The number of entries")
                .custom(strict(row -> row.set(row.count(0))), UBIGINT, MAP);
        family.define("map_extract_value", "`m[key]`: the value, or NULL")
                .generic(probing(KEY), formula(MapFunctions::value), ANY, MAP, ANY);
        family.define("map_extract element_at", "A list of the key's value, or an empty list")
                .generic(probing(KEY), formula(MapFunctions::values), LIST, MAP, ANY);
        family.define("map_contains", "Whether the key is there")
                .generic(probing(KEY), contains(KEY), BOOLEAN, MAP, ANY);
        family.extend("contains").generic(probing(KEY), contains(KEY), BOOLEAN, MAP, ANY);
        family.define("map_contains_value", "Whether the value is there")
                .generic(probing(VALUE), contains(VALUE), BOOLEAN, MAP, ANY);
        family.define("map_contains_entry", "Whether the key has the value")
                .generic(probing(KEY, VALUE), formula(MapFunctions::containsEntry), BOOLEAN, MAP, ANY, ANY);
        return family;
    }

    /// A list of pairs as a MAP. A NULL or repeated key is an error or, with `orNull`, makes the MAP NULL.
    public static Implementation checked(Expr entries, Type map, boolean orNull) {
        return Implementation.overBatches(List.of(entries), _ -> checker(map, orNull))
                .failingIf(!orNull);
    }

    public static BatchFunction checker(Type map, boolean orNull) {
        return new Row(List.of(map), map, 1, row -> {
            Lists.concat(row);
            checkKeys(row, orNull);
        });
    }

    private static void zip(Row row) {
        if (row.count(0) != row.count(1)) {
            throw Formulas.invalid("The map key list does not align with the map value list");
        }
        Lists.zip(row);
        checkKeys(row, false);
    }

    private static void checkKeys(Row row, boolean orNull) {
        if (faultInKeys(row) instanceof String fault) {
            if (!orNull) {
                throw Formulas.invalid(fault);
            }
            row.setNull();
        }
    }

    private static @Nullable String faultInKeys(Row row) {
        byte[] entries = row.result.encoded();
        row.keys.clear();
        for (int index = 0; index < row.result.count(); index++) {
            int entry = Nested.start(entries, 0, index);
            if (Nested.isNull(entries, 0, index) || Nested.isNull(entries, entry, KEY)) {
                return "Map keys can not be NULL";
            }
            row.keys.add(row.type().children().get(KEY), entries, entry, KEY);
        }
        int[] first = row.keys.firstEquals();
        for (int index = 0; index < row.result.count(); index++) {
            if (first[index] != index) {
                return "Map keys must be unique";
            }
        }
        return null;
    }

    /// A key keeps the place of its first entry.
    private static void concat(Row row) {
        NestedBuilder all = row.inner.begin(row.type());
        boolean any = false;
        for (int map = 0; map < row.arguments(); map++) {
            all.addElements(row.data(map), row.start(map), 0, row.count(map));
            any |= !row.isNull(map);
        }
        byte[] entries = all.encoded();
        row.keys.clear();
        for (int index = 0; index < all.count(); index++) {
            row.keys.add(row.type().children().get(KEY), entries, Nested.start(entries, 0, index), KEY);
        }
        int[] latest = row.keys.firstEquals();
        for (int index = 0; index < all.count(); index++) {
            if (latest[index] != index) {
                latest[latest[index]] = index;
                latest[index] = -1;
            }
        }
        for (int index = 0; index < all.count(); index++) {
            if (latest[index] >= 0) {
                row.result.addElement(entries, 0, latest[index]);
            }
        }
        if (!any) {
            row.setNull();
        }
    }

    private static void side(Row row, int field) {
        for (int index = 0; index < row.count(0); index++) {
            row.result.addElement(row.data(0), row.start(0, index), field);
        }
    }

    private static Expr side(Expr map, int field) {
        return call(
                field == KEY ? "map_keys" : "map_values",
                Type.list(map.type().children().get(field)),
                map);
    }

    private static Expr entries(Expr map) {
        return call("map_entries", Type.list(map.type().element()), map);
    }

    private static Expr place(List<Expr> given) {
        return new Expr.Cast(
                call("list_position", INTEGER, side(given.getFirst(), KEY), given.getLast()), BIGINT, false);
    }

    private static Expr value(List<Expr> given) {
        Expr map = given.getFirst();
        return Formulas.field(call("list_extract", map.type().element(), entries(map), place(given)), VALUE);
    }

    private static Expr values(List<Expr> given) {
        Expr values = side(given.getFirst(), VALUE);
        Expr place = new Expr.Coalesce(List.of(place(given), Formulas.integer(0)), BIGINT);
        return call("list_slice", values.type(), values, place, place);
    }

    private static Implementer contains(int field) {
        return formula(given -> call("list_contains", BOOLEAN, side(given.getFirst(), field), given.getLast()));
    }

    private static Expr containsEntry(List<Expr> given) {
        Expr entry = new Expr.Call(
                "row", given.subList(1, 3), given.getFirst().type().element());
        return call("list_contains", BOOLEAN, entries(given.getFirst()), entry);
    }

    private static Implementer formula(Function<List<Expr>, Expr> formula) {
        return call -> Formulas.of(call.arguments(), formula);
    }

    private static Typing sideType(int field) {
        return Formulas.from(map -> Type.list(map.children().get(field)));
    }

    /// Each argument after the MAP is brought to one type with the given side of its entries.
    private static Typing probing(int... fields) {
        return (proposed, arguments) -> {
            List<Type> sides = new ArrayList<>(proposed.parameters().getFirst().children());
            List<Type> parameters = new ArrayList<>();
            for (int field : fields) {
                sides.set(field, Formulas.common(sides.get(field), arguments.get(parameters.size() + 1)));
                parameters.add(sides.get(field));
            }
            parameters.addFirst(Type.map(sides.get(KEY), sides.get(VALUE)));
            Type result = switch (proposed.result().kind()) {
                case BOOLEAN -> BOOLEAN;
                case LIST -> Type.list(sides.get(VALUE));
                default -> sides.get(VALUE);
            };
            return new Signature(proposed.name(), parameters, result);
        };
    }

    private static Signature ofLists(Signature proposed, List<Argument> arguments) {
        List<Type> lists = proposed.parameters();
        return giving(
                proposed, Type.map(lists.getFirst().element(), lists.getLast().element()));
    }

    private static Signature ofEntries(Signature proposed, List<Argument> arguments) {
        Type entry = proposed.parameters().getFirst().element();
        if (entry.equals(Type.NULL)) {
            entry = Type.tuple(List.of(Type.NULL, Type.NULL));
        }
        if (entry.kind() != Type.Kind.STRUCT || entry.children().size() != 2) {
            throw Formulas.misuse("map_from_entries takes a list of pairs, not "
                    + arguments.getFirst().type());
        }
        return new Signature(
                proposed.name(), List.of(Type.list(entry)), Type.map(entry.member(KEY), entry.member(VALUE)));
    }

    private static Signature sameMaps(Signature proposed, List<Argument> arguments) {
        Type common = Formulas.common(proposed.parameters());
        return new Signature(proposed.name(), Collections.nCopies(arguments.size(), common), common);
    }
}
