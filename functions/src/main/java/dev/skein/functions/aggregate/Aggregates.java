package dev.skein.functions.aggregate;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.aggregate.State.Kind;
import dev.skein.functions.nested.Elements;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The aggregate functions of a plan. The binder has reduced the [functions of SQL][AggregateName] to these: it has
/// cast their arguments, and wrapped a value in a tuple where NULLs count or where it has an [order key][OrderKeys].
public final class Aggregates {
    /// Gives null if the function does not take these types.
    private interface Definition extends Function<List<Type>, @Nullable Aggregate> {}

    private static final Map<String, Definition> DEFINITIONS = new HashMap<>();

    static {
        DEFINITIONS.put("count", types -> count(types, Type.BIGINT));
        DEFINITIONS.put("regr_count", types -> count(types, Type.UINTEGER));
        unary("sum", Aggregates::sum);
        unary("avg", Aggregates::average);
        unary("min", type -> itself(Kind.MIN, type));
        unary("max", type -> itself(Kind.MAX, type));
        unary("any_value", type -> itself(Kind.FIRST, type));
        unary("bool_and", type -> itself(Kind.MIN, type));
        unary("bool_or", type -> itself(Kind.MAX, type));
        unary("product", type -> itself(Kind.PRODUCT, type));
        unary("first", type -> unwrapped(type.children().size() > 1 ? Kind.FIRST_BY_KEY : Kind.FIRST, type));
        unary("last", type -> unwrapped(type.children().size() > 1 ? Kind.LAST_BY_KEY : Kind.LAST, type));
        unary("mad", Quantiles::deviation);
        for (Kind kind : List.of(Kind.BIT_AND, Kind.BIT_OR, Kind.BIT_XOR)) {
            unary(nameOf(kind), type -> type.isInteger() ? itself(kind, type) : null);
        }
        for (Moments moments : Moments.values()) {
            DEFINITIONS.put(nameOf(moments), _ -> moments.aggregate());
        }
        for (Regression regression : Regression.values()) {
            DEFINITIONS.put(nameOf(regression), types -> regression.aggregate(types.getLast()));
        }
        for (Quantiles quantiles : Quantiles.values()) {
            DEFINITIONS.put(nameOf(quantiles), quantiles::aggregate);
        }
        DEFINITIONS.put("list", Listings::list);
        DEFINITIONS.put("string_agg", Listings::joined);
        DEFINITIONS.put("mode", Listings::mode);
        DEFINITIONS.put("entropy", Listings::entropy);
        DEFINITIONS.put("histogram", Listings::histogram);
        DEFINITIONS.put("approx_top_k", Listings::mostFrequent);
    }

    private Aggregates() {}

    /// Whether SQL has an aggregate of this name.
    public static boolean exists(String name) {
        return AggregateName.named(name) != null;
    }

    public static Set<String> names() {
        return AggregateName.names();
    }

    /// The result for no rows, which must be known where an outer join stands in for them.
    public static Value ofNoRows(String name) {
        return switch (name) {
            case "count", "regr_count" -> new Value.Int(0);
            case "entropy" -> new Value.Real(0);
            default -> Value.NULL;
        };
    }

    public static Aggregate define(String name, List<Type> arguments) {
        Definition definition = DEFINITIONS.get(name);
        Aggregate aggregate = definition == null ? Rollups.define(name, arguments) : definition.apply(arguments);
        if (aggregate == null) {
            throw noMatch(name, arguments);
        }
        return aggregate;
    }

    public static SkeinException noMatch(String name, List<Type> arguments) {
        String call = arguments.stream().map(Type::toString).collect(Collectors.joining(", ", name + "(", ")"));
        return new SkeinException(ErrorCode.BINDER, "No aggregate function matches " + call + ". Add a cast");
    }

    private static void unary(String name, Function<Type, @Nullable Aggregate> definition) {
        DEFINITIONS.put(name, types -> definition.apply(types.getFirst()));
    }

    static String nameOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /// Counting NULLs instead of values costs nothing on a column without any, and shares the count of rows.
    private static Aggregate count(List<Type> types, Type result) {
        return types.isEmpty()
                ? new Aggregate(result, List.of(State.ROWS), Finishers.IDENTITY)
                : new Aggregate(result, List.of(State.ROWS, new State(Kind.NULLS, types.getFirst())), Finishers::count);
    }

    private static @Nullable Aggregate sum(Type type) {
        if (type.isFloating()) {
            return new Aggregate(Type.DOUBLE, List.of(new State(Kind.FLOAT_SUM, type)), Finishers::floatSum);
        }
        List<State> states = List.of(new State(Kind.SUM, type));
        if (type.isDecimal()) {
            return new Aggregate(Type.decimal(Type.MAX_PRECISION, type.scale()), states, Finishers::decimalSum);
        }
        boolean accepted = type.isInteger() || type.equals(Type.BOOLEAN) || type.equals(Type.NULL);
        return accepted ? new Aggregate(Type.HUGEINT, states, Finishers.IDENTITY) : null;
    }

    private static @Nullable Aggregate average(Type type) {
        if (List.of(Type.TIME, Type.TIMESTAMP, Type.TIMESTAMPTZ, Type.INTERVAL).contains(type)) {
            return TimeAverages.of(type);
        }
        if (!type.isNumeric() && !type.equals(Type.NULL)) {
            return null;
        }
        State sum = new State(type.isFloating() ? Kind.FLOAT_SUM : Kind.SUM, type);
        return new Aggregate(
                Type.DOUBLE,
                List.of(State.ROWS, new State(Kind.NULLS, type), sum),
                type.isFloating() ? Finishers::floatAverage : Finishers.exactAverage(type.scale()));
    }

    private static Aggregate itself(Kind kind, Type type) {
        return new Aggregate(type, List.of(new State(kind, type)), Finishers.IDENTITY);
    }

    private static Aggregate unwrapped(Kind kind, Type tuple) {
        Type value = tuple.member(0);
        return new Aggregate(
                value,
                List.of(new State(kind, tuple)),
                (states, count, into) -> new Elements(value.layout()).field(into.asBytes(states[0], count), 0, count));
    }
}
