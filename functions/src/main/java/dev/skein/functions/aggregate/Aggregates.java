package dev.skein.functions.aggregate;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.functions.Signature;
import dev.skein.functions.aggregate.State.Kind;
import dev.skein.functions.nested.SortKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The registry of aggregate functions.
public final class Aggregates {
    /// By name, the definition for an argument's type, or null if the function does not take that type.
    private static final Map<String, Function<Type, @Nullable Aggregate>> DEFINITIONS = new HashMap<>(Map.of(
            "count", Aggregates::count,
            "sum", Aggregates::sum,
            "avg", Aggregates::average,
            "mean", Aggregates::average,
            "min", type -> chosen(Kind.MIN, type),
            "max", type -> chosen(Kind.MAX, type),
            "any_value", type -> chosen(Kind.FIRST, type),
            "bool_and", type -> logical(Kind.MIN, type),
            "bool_or", type -> logical(Kind.MAX, type)));

    private static final State ROWS = State.ROWS;
    private static final Map<String, Moments> MOMENTS = new HashMap<>(Map.of("stddev", Moments.STDDEV_SAMP, "variance", Moments.VAR_SAMP));

    static {
        for (Moments moments : Moments.values()) {
            MOMENTS.put(moments.name().toLowerCase(Locale.ROOT), moments);
        }
        MOMENTS.forEach((name, moments) ->
                DEFINITIONS.put(name, type -> type.isNumeric() || type.equals(Type.NULL) ? moments.aggregate() : null));
    }

    private Aggregates() {}

    public static boolean exists(String name) {
        return DEFINITIONS.containsKey(name);
    }

    public static Set<String> names() {
        return DEFINITIONS.keySet();
    }

    public static Signature resolve(String name, List<Type> arguments) {
        return new Signature(name, MOMENTS.containsKey(name) ? List.of(Type.DOUBLE) : arguments, define(name, arguments).result());
    }

    public static Aggregate define(String name, List<Type> arguments) {
        if (Rollups.define(name, arguments) instanceof Aggregate internal) {
            return internal;
        }
        if (name.equals("count") && arguments.isEmpty()) {
            return new Aggregate(Type.BIGINT, List.of(ROWS), Finishers.IDENTITY);
        }
        Function<Type, @Nullable Aggregate> definition = DEFINITIONS.get(name);
        String call = arguments.stream().map(Type::toString).collect(Collectors.joining(", ", name + "(", ")"));
        Aggregate aggregate = definition == null || arguments.size() != 1 ? null : definition.apply(arguments.get(0));
        if (aggregate != null) {
            return aggregate;
        }
        boolean inDuckDb = arguments.size() == 1
                ? isTemporal(arguments.getFirst()) && !name.startsWith("bool")
                : arguments.size() == 2 && (name.equals("min") || name.equals("max"));
        throw inDuckDb
                ? new SkeinException(ErrorCode.UNSUPPORTED, "The aggregate " + call + " is not supported")
                : new SkeinException(ErrorCode.BINDER, "No aggregate function matches " + call + ". Add a cast");
    }

    private static boolean isTemporal(Type type) {
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> true;
            default -> false;
        };
    }

    /// Counting NULLs instead of values costs nothing on a column without any, and shares the count of rows.
    private static Aggregate count(Type type) {
        return new Aggregate(Type.BIGINT, List.of(ROWS, new State(Kind.NULLS, type)), Finishers::count);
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
        if (!type.isNumeric() && !type.equals(Type.NULL)) {
            return null;
        }
        State sum = new State(type.isFloating() ? Kind.FLOAT_SUM : Kind.SUM, type);
        return new Aggregate(
                Type.DOUBLE,
                List.of(ROWS, new State(Kind.NULLS, type), sum),
                type.isFloating() ? Finishers::floatAverage : Finishers.exactAverage(type.scale()));
    }

    private static @Nullable Aggregate chosen(Kind kind, Type type) {
        if (SortKeys.neededToOrder(type) && kind != Kind.FIRST) {
            return null;
        }
        return new Aggregate(type, List.of(new State(kind, type)), Finishers.IDENTITY);
    }

    private static @Nullable Aggregate logical(Kind kind, Type type) {
        return type.equals(Type.BOOLEAN) || type.equals(Type.NULL) ? chosen(kind, Type.BOOLEAN) : null;
    }
}
