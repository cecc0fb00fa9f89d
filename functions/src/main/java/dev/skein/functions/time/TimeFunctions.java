package dev.skein.functions.time;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.DATE;
import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.INTERVAL;
import static dev.skein.core.type.Type.TIME;
import static dev.skein.core.type.Type.TIMESTAMP;
import static dev.skein.core.type.Type.TIMESTAMPTZ;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.time.Civil.DAY;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Argument;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Declares the functions on dates, times and intervals.
public final class TimeFunctions {
    private static final List<Type> TEMPORAL = List.of(DATE, TIMESTAMP, TIMESTAMPTZ, TIME, INTERVAL);

    private TimeFunctions() {}

    public static Family functions() {
        var family = new Family("Dates and times", TimeArithmetic.class);
        Definition datePart = family.define("date_part datepart", "The part that a literal names, as in `EXTRACT`");
        for (Type type : TEMPORAL) {
            datePart.generic(TimeFunctions::typePart, TimeFunctions::namedPart, BIGINT, VARCHAR, type);
        }
        family.define("date_trunc datetrunc", "Truncates to the part that a literal names")
                .generic(TimeFunctions::typeTruncation, TimeFunctions::truncate, TIMESTAMP, VARCHAR, DATE)
                .generic(TimeFunctions::typeTruncation, TimeFunctions::truncate, TIMESTAMP, VARCHAR, TIMESTAMP)
                .generic(TimeFunctions::typeTruncation, TimeFunctions::truncate, TIMESTAMPTZ, VARCHAR, TIMESTAMPTZ);
        for (DatePart part : DatePart.values()) {
            definePart(family, part);
        }
        family.define("make_date", "The date of a year, month and day")
                .method("makeDate", Trait.CAN_FAIL, DATE, BIGINT, BIGINT, BIGINT);
        family.define("last_day", "The last day of the month")
                .method("lastDay", Trait.CAN_FAIL, DATE, DATE)
                .custom(TimeFunctions::lastDay, DATE, TIMESTAMP)
                .custom(TimeFunctions::lastDay, DATE, TIMESTAMPTZ);
        for (DatePart part : DatePart.values()) {
            if (part.isUnit()) {
                defineUnit(family, part);
            }
        }
        return family;
    }

    private static void definePart(Family family, DatePart part) {
        String aliases =
                switch (part) {
                    case DAY -> " dayofmonth";
                    case WEEK -> " weekofyear";
                    case DAYOFWEEK -> " weekday";
                    default -> "";
                };
        Definition function = family.define(part.sqlName() + aliases, "`date_part('" + part.sqlName() + "', x)`");
        for (Type type : TEMPORAL) {
            if (part.appliesTo(type)) {
                function.custom(call -> extract(part, call.arguments().getFirst()), part.type(), type);
            }
        }
    }

    private static void defineUnit(Family family, DatePart part) {
        String plural =
                switch (part) {
                    case MILLENNIUM -> "millennia";
                    case CENTURY -> "centuries";
                    default -> part.sqlName() + "s";
                };
        Definition function = family.define("to_" + plural, "An interval of so many " + plural);
        if (part == DatePart.SECOND || part == DatePart.MILLISECOND) {
            Expr micros = new Expr.Literal(new Value.Int(part.micros), BIGINT);
            function.custom(call -> counting("ofReal", call.arguments().getFirst(), micros), INTERVAL, DOUBLE);
        } else {
            Expr unit = new Expr.Literal(Value.wide(Intervals.calendar(part.months, part.days), part.micros), INTERVAL);
            function.custom(call -> counting("multiply", unit, call.arguments().getFirst()), INTERVAL, BIGINT);
        }
    }

    private static Implementation counting(String method, Expr... arguments) {
        return Implementation.of(Intervals.class, method, arguments).with(Trait.CAN_FAIL);
    }

    private static Implementation lastDay(Expr.Call call) {
        return Implementation.of(TimeArithmetic.class, "lastDay", Implementation.as(call.arguments().getFirst(), DATE));
    }

    private static Signature typePart(Signature proposed, List<Argument> arguments) {
        DatePart part = part(arguments.getFirst().literal());
        Type type = proposed.parameters().getLast();
        if (!part.appliesTo(type)) {
            throw new SkeinException(ErrorCode.BINDER, "The type " + type + " has no part named " + part.sqlName());
        }
        return new Signature(proposed.name(), proposed.parameters(), part.type());
    }

    private static Signature typeTruncation(Signature proposed, List<Argument> arguments) {
        if (part(arguments.getFirst().literal()) == DatePart.ERA) {
            throw new SkeinException(ErrorCode.BINDER, "A date cannot be truncated to its era");
        }
        return proposed;
    }

    private static DatePart part(Expr.Call call) {
        return part(call.arguments().getFirst() instanceof Expr.Literal literal ? literal.value() : null);
    }

    private static DatePart part(@Nullable Value name) {
        if (!(name instanceof Value.Bytes)) {
            throw new SkeinException(
                    ErrorCode.UNSUPPORTED, "A date part must be a literal, such as 'year'. Choose among them with CASE");
        }
        DatePart part = DatePart.named(name.toString());
        if (part != null) {
            return part;
        }
        List<String> known = List.of(DatePart.values()).stream().map(DatePart::sqlName).toList();
        throw new SkeinException(
                ErrorCode.BINDER, "There is no date part named '" + name + "'. Use one of: " + String.join(", ", known));
    }

    private static Implementation namedPart(Expr.Call call) {
        return extract(part(call), call.arguments().getLast());
    }

    private static Implementation extract(DatePart part, Expr value) {
        if (part == DatePart.EPOCH) {
            return switch (value.type().kind()) {
                case DATE -> Implementation.of(DateParts.class, "epochOfDate", value);
                case INTERVAL -> Implementation.of(Intervals.class, "epoch", value);
                default -> Implementation.of(DateParts.class, "epochOfTimestamp", value);
            };
        }
        Implementation extraction =
                switch (value.type().kind()) {
                    case DATE ->
                        Implementation.of(DateParts.class, "ofDate", value)
                                .withShortcut(
                                        part == DatePart.YEAR ? "yearOfFiniteDate" : "ofFiniteDate",
                                        bounds -> partBounds(part, bounds[0], Civil.FINITE_DATES, 1));
                    case TIME -> Implementation.of(DateParts.class, "ofTime", value);
                    case INTERVAL -> Implementation.of(DateParts.class, "ofInterval", value);
                    default ->
                        Implementation.of(DateParts.class, "ofTimestamp", value)
                                .withShortcut(
                                        "ofFiniteTimestamp",
                                        bounds -> partBounds(part, bounds[0], Civil.FINITE_TIMESTAMPS, DAY));
                };
        return extraction.withConstant(part);
    }

    private static @Nullable Range partBounds(DatePart part, Range values, Range finite, long unitsInDay) {
        return finite.contains(values)
                ? part.boundsOver(Math.floorDiv(values.min(), unitsInDay), Math.floorDiv(values.max(), unitsInDay))
                : null;
    }

    private static Implementation truncate(Expr.Call call) {
        Expr timestamp = Implementation.as(call.arguments().getLast(), call.type());
        return Implementation.of(DateParts.class, "truncate", timestamp)
                .withConstant(part(call))
                .with(Trait.CAN_FAIL);
    }
}
