package dev.skein.functions.nested;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.BLOB;
import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.FLOAT;
import static dev.skein.core.type.Type.INTEGER;
import static dev.skein.core.type.Type.INTERVAL;
import static dev.skein.core.type.Type.TIMESTAMP;
import static dev.skein.core.type.Type.UBIGINT;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Overload.ANY;
import static dev.skein.functions.define.Overload.LIST;
import static dev.skein.functions.define.Overload.STRUCT;
import static dev.skein.functions.nested.Formulas.AS_FIRST;
import static dev.skein.functions.nested.Formulas.giving;
import static dev.skein.functions.nested.Formulas.integer;
import static dev.skein.functions.nested.Row.failing;
import static dev.skein.functions.nested.Row.strict;
import static dev.skein.functions.nested.Row.strictIn;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.Argument;
import dev.skein.functions.Coercions;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Overload.Typing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/// Declares the functions on lists.
public final class ListFunctions {
    private static final Type INTEGERS = Type.list(BIGINT);
    private static final Typing SAME_LISTS = (proposed, _) -> {
        Type common = Formulas.common(proposed.parameters());
        List<Type> parameters = Collections.nCopies(proposed.parameters().size(), common);
        return new Signature(proposed.name(), parameters, proposed.result().isNested() ? common : proposed.result());
    };

    private ListFunctions() {}

    public static Family functions() {
        var family = new Family("Lists", Lists.class);
        making(family);
        ArrayFunctions.define(family);
        parts(family);
        reshaping(family);
        searching(family);
        ordering(family);
        for (Distances.Measure measure : Distances.Measure.values()) {
            Implementer implementer = failing(strict(row -> Distances.measure(measure, row)));
            String name = measure.name().toLowerCase(Locale.ROOT);
            family.define("list_" + name + " array_" + name + measure.aliases, measure.description)
                    .custom(implementer, DOUBLE, Type.list(DOUBLE), Type.list(DOUBLE))
                    .custom(implementer, FLOAT, Type.list(FLOAT), Type.list(FLOAT));
        }
        return family;
    }

    private static void making(Family family) {
        family.define("list_value list_pack", "A list of the arguments; also `[a, b]`")
                .custom(strictIn(0, Lists::pack), Type.list(Type.NULL))
                .variadic(ListFunctions::listOf, strictIn(0, Lists::pack), LIST);
        series(family.define("range", "The values from a start, or 0, to before a stop, a step apart"), false);
        series(family.define("generate_series", "Like range, but includes the stop"), true);
        Typing concatenation = (proposed, arguments) ->
                arguments.stream().allMatch(argument -> argument.type().equals(Type.NULL))
                        ? giving(proposed, Type.NULL)
                        : SAME_LISTS.settle(proposed, arguments);
        family.define("list_concat list_cat array_concat array_cat", "Joins lists, and skips NULL ones")
                .variadic(concatenation, strictIn(0, Lists::concat), LIST, LIST);
        family.extend("concat").variadic(concatenation, strictIn(0, Lists::concat), LIST, LIST);
        family.extend("||").generic(SAME_LISTS, strict(Lists::concat), LIST, LIST, LIST);
        family.define("list_append array_append array_push_back", "The list with a value at its end")
                .generic(withElement(0, 1), adding(0, 1), LIST, LIST, ANY);
        family.define("list_prepend array_prepend", "A value and then the list")
                .generic(withElement(1, 0), adding(1, 0), LIST, ANY, LIST);
        family.define("array_push_front", "The list with a value at its start")
                .generic(
                        withElement(0, 1),
                        call -> joined(call, Formulas.list(last(call)), first(call)),
                        LIST,
                        LIST,
                        ANY);
        family.extend("repeat").generic(AS_FIRST, failing(strict(Lists::repeat)), LIST, LIST, BIGINT);
        family.define("list_zip array_zip", "Tuples of the lists' elements; a last argument TRUE stops at the shortest")
                .variadic(ListFunctions::zipped, strictIn(0, Lists::zip), LIST);
    }

    private static void parts(Family family) {
        family.extend("length").method("count", BIGINT, LIST);
        family.define("array_length", "The number of elements, in the first dimension")
                .method("count", BIGINT, LIST)
                .generic(
                        (proposed, arguments) -> new Signature(
                                proposed.name(),
                                List.of(
                                        arguments.getFirst().type().isArray()
                                                ? arguments.getFirst().type()
                                                : proposed.parameters().getFirst(),
                                        BIGINT),
                                BIGINT),
                        failing(strict(ArrayFunctions::length)),
                        BIGINT,
                        LIST,
                        BIGINT);
        family.define("list_extract list_element array_extract", "`x[i]`: counts from 1, or from the end if negative")
                .generic(Formulas.from(Type::element), Lists::extract, ANY, LIST, BIGINT)
                .custom(strict(Slices::character), VARCHAR, VARCHAR, BIGINT)
                .generic(StructFunctions::byNameOrPlace, StructFunctions::extract, ANY, STRUCT, ANY);
        Typing slicing = (proposed, _) -> {
            List<Type> parameters =
                    new ArrayList<>(Collections.nCopies(proposed.parameters().size(), BIGINT));
            parameters.set(0, proposed.parameters().getFirst());
            return new Signature(proposed.name(), parameters, parameters.getFirst());
        };
        family.define("list_slice array_slice", "`x[first:last:step]`, with both ends included")
                .generic(slicing, strict(Slices::ofList), LIST, LIST, ANY, ANY)
                .generic(slicing, failing(strict(Slices::ofList)), LIST, LIST, ANY, ANY, BIGINT)
                .generic(slicing, strict(Slices::ofText), VARCHAR, VARCHAR, ANY, ANY)
                .generic(slicing, strict(Slices::ofText), BLOB, BLOB, ANY, ANY);
        family.define("array_pop_back", "All but the last element").generic(AS_FIRST, slice(1, -2, 1), LIST, LIST);
        family.define("array_pop_front", "All but the first element").generic(AS_FIRST, slice(2, -1, 1), LIST, LIST);
        family.define("list_reverse array_reverse", "The elements backwards")
                .generic(AS_FIRST, slice(-1, 1, -1), LIST, LIST);
        family.define("list_select array_select", "The elements at the given places")
                .generic(AS_FIRST, failing(strict(Lists::select)), LIST, LIST, INTEGERS);
        family.define("list_where array_where", "The elements for which a list of BOOLEANs has TRUE")
                .generic(AS_FIRST, failing(strict(Lists::where)), LIST, LIST, Type.list(BOOLEAN));
    }

    private static void reshaping(Family family) {
        Typing resizing = (proposed, _) -> {
            Type given = proposed.parameters().getFirst();
            boolean untyped =
                    given.element().equals(Type.NULL) && proposed.parameters().size() == 3;
            Type list = untyped ? Type.list(proposed.parameters().getLast()) : given;
            List<Type> parameters = List.of(list, BIGINT, list.element());
            return new Signature(
                    proposed.name(), parameters.subList(0, proposed.parameters().size()), list);
        };
        family.define("list_resize array_resize", "Cuts the list to a length, or pads it with a value or NULL")
                .generic(resizing, failing(strictIn(1, Lists::resize)), LIST, LIST, ANY)
                .generic(resizing, failing(strictIn(1, Lists::resize)), LIST, LIST, ANY, ANY);
        family.define("flatten", "Joins a list's lists")
                .generic(ListFunctions::flattened, strict(Lists::flatten), LIST, LIST);
        Typing asText = (proposed, _) -> new Signature(
                proposed.name(),
                List.of(Type.list(VARCHAR), VARCHAR)
                        .subList(0, proposed.parameters().size()),
                VARCHAR);
        family.define(
                        "array_to_string array_to_string_comma_default",
                        "Joins the elements' text with a separator, or commas")
                .generic(asText, strictIn(1, Lists::join), VARCHAR, ANY)
                .generic(asText, strictIn(1, Lists::join), VARCHAR, ANY, ANY);
    }

    private static void searching(Family family) {
        Implementer contains = call -> Formulas.of(
                call.arguments(),
                given -> Formulas.unlessNull(
                        given.getFirst(),
                        Formulas.unlessNull(
                                given.getLast(), Formulas.isPresent(new Expr.Call("list_position", given, INTEGER)))));
        family.define(
                        "list_contains list_has array_contains array_has",
                        "Whether an element equals the value; also `x IN list`")
                .generic(withElement(0, 1), contains, BOOLEAN, LIST, ANY);
        family.extend("contains").generic(withElement(0, 1), contains, BOOLEAN, LIST, ANY);
        family.define("list_position list_indexof array_position array_indexof", "The first place of a value, or NULL")
                .generic(withElement(0, 1), strictIn(1, ListSets::position), INTEGER, LIST, ANY);
        family.define("list_has_any array_has_any &&", "Whether the lists share an element that is not NULL")
                .generic(SAME_LISTS, strict(row -> ListSets.holds(row, 0, 1, false)), BOOLEAN, LIST, LIST);
        family.define(
                        "list_has_all array_has_all @>",
                        "Whether the first list has all of the second's elements but NULL")
                .generic(SAME_LISTS, strict(row -> ListSets.holds(row, 0, 1, true)), BOOLEAN, LIST, LIST);
        family.define("<@", "list_has_all, with the arguments swapped")
                .generic(SAME_LISTS, strict(row -> ListSets.holds(row, 1, 0, true)), BOOLEAN, LIST, LIST);
        family.define("list_intersect array_intersect", "The distinct elements that are in both lists and not NULL")
                .generic(SAME_LISTS, strictIn(1, ListSets::intersect), LIST, LIST, LIST);
        family.define("list_distinct array_distinct", "The distinct elements that are not NULL")
                .generic(AS_FIRST, strict(ListSets::distinct), LIST, LIST);
        family.define("list_unique array_unique", "The number of distinct elements that are not NULL")
                .custom(strict(ListSets::countDistinct), UBIGINT, LIST);
    }

    private static void ordering(Family family) {
        String options = ", by 'ASC' or 'DESC' and 'NULLS FIRST' or 'NULLS LAST'";
        Definition sort = family.define("list_sort array_sort", "The elements in order" + options);
        Definition grade =
                family.define("list_grade_up array_grade_up grade_up", "The places of the sorted elements" + options);
        for (Type[] parameters : new Type[][] {{LIST}, {LIST, VARCHAR}, {LIST, VARCHAR, VARCHAR}}) {
            sort.generic(AS_FIRST, failing(strict(ListSets::sort)), LIST, parameters);
            grade.custom(failing(strict(ListSets::grade)), INTEGERS, parameters);
        }
        family.define("list_reverse_sort array_reverse_sort", "The elements in descending order")
                .generic(AS_FIRST, strict(ListSets::reverseSort), LIST, LIST)
                .generic(AS_FIRST, failing(strict(ListSets::reverseSort)), LIST, LIST, VARCHAR);
    }

    private static void series(Definition definition, boolean inclusive) {
        Implementer integers = failing(strict(row -> Series.integers(row, inclusive)));
        Consumer<Row> timestamps = row -> Series.timestamps(row, inclusive);
        definition
                .custom(integers, INTEGERS, BIGINT)
                .custom(integers, INTEGERS, BIGINT, BIGINT)
                .custom(integers, INTEGERS, BIGINT, BIGINT, BIGINT)
                .custom(failing(strict(timestamps)), Type.list(TIMESTAMP), TIMESTAMP, TIMESTAMP, INTERVAL)
                .custom(
                        failing(strict(timestamps)),
                        Type.list(Type.TIMESTAMPTZ),
                        Type.TIMESTAMPTZ,
                        Type.TIMESTAMPTZ,
                        INTERVAL);
    }

    static Signature listOf(Signature proposed, List<Argument> arguments) {
        Type element = Coercions.commonType(arguments);
        return new Signature(proposed.name(), Collections.nCopies(arguments.size(), element), Type.list(element));
    }

    /// A list's elements and a value are brought to one type.
    private static Typing withElement(int list, int value) {
        return (proposed, arguments) -> {
            Type element = Formulas.common(proposed.parameters().get(list).element(), arguments.get(value));
            List<Type> parameters = new ArrayList<>(List.of(element));
            parameters.add(list, Type.list(element));
            Type result = proposed.result().isNested() ? Type.list(element) : proposed.result();
            return new Signature(proposed.name(), parameters, result);
        };
    }

    private static Signature zipped(Signature proposed, List<Argument> arguments) {
        List<Type> parameters = new ArrayList<>();
        List<Type> fields = new ArrayList<>();
        for (Type type : proposed.parameters()) {
            parameters.add(type.equals(Type.NULL) ? Type.list(type) : type);
            if (parameters.getLast().kind() == Type.Kind.LIST) {
                fields.add(parameters.getLast().element());
            } else if (!type.equals(BOOLEAN) || parameters.size() < arguments.size() || fields.isEmpty()) {
                throw Formulas.misuse("list_zip takes lists, and then perhaps a BOOLEAN, not " + type);
            }
        }
        return new Signature(proposed.name(), parameters, Type.list(Type.tuple(fields)));
    }

    private static Signature flattened(Signature proposed, List<Argument> arguments) {
        Type element = proposed.parameters().getFirst().element();
        Type inner = element.equals(Type.NULL) ? Type.list(element) : element.unsized();
        if (inner.kind() != Type.Kind.LIST) {
            throw Formulas.misuse(
                    "flatten takes a list of lists, not " + arguments.getFirst().type());
        }
        return new Signature(proposed.name(), List.of(Type.list(inner)), inner);
    }

    private static Implementer adding(int list, int value) {
        return call -> {
            Expr old = call.arguments().get(list);
            Expr added = Formulas.list(call.arguments().get(value));
            return list < value ? joined(call, old, added) : joined(call, added, old);
        };
    }

    private static Implementation joined(Expr.Call call, Expr first, Expr second) {
        return Row.of(List.of(first, second), call.type(), 0, Lists::concat);
    }

    private static Implementer slice(long first, long last, long step) {
        return call -> Row.of(
                List.of(first(call), integer(first), integer(last), integer(step)), call.type(), 1, Slices::ofList);
    }

    private static Expr first(Expr.Call call) {
        return call.arguments().getFirst();
    }

    private static Expr last(Expr.Call call) {
        return call.arguments().getLast();
    }
}
