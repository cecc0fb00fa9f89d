package dev.skein.functions.time;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.DATE;
import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.INTEGER;
import static dev.skein.core.type.Type.INTERVAL;
import static dev.skein.core.type.Type.TIME;
import static dev.skein.core.type.Type.TIMESTAMP;
import static dev.skein.core.type.Type.TIMESTAMPTZ;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.time.Civil.DAY;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Argument;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Overload;
import dev.skein.functions.define.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Declares the functions on dates, times and intervals.
public final class TimeFunctions {
    static final List<Type> TEMPORAL = List.of(DATE, TIMESTAMP, TIMESTAMPTZ, TIME, INTERVAL);

    private TimeFunctions() {}

    public static Family functions() {
        var family = new Family("Dates and times", TimeArithmetic.class);
        Definition datePart = family.define("date_part datepart", "A part, as in `EXTRACT`, or a STRUCT of parts")
                .foldingConstants();
        for (Type type : TEMPORAL) {
            datePart.generic(TimeFunctions::typePart, TimeFunctions::namedPart, BIGINT, VARCHAR, type)
                    .generic(TimeFunctions::typeParts, TimeFunctions::parts, Overload.STRUCT, Type.list(VARCHAR), type);
        }
        family.define("date_trunc datetrunc", "Truncates to a part")
                .custom(call -> byName("truncateInterval", call, false), INTERVAL, VARCHAR, INTERVAL)
                .generic(TimeFunctions::typeTruncation, TimeFunctions::truncate, TIMESTAMP, VARCHAR, DATE)
                .generic(TimeFunctions::typeTruncation, TimeFunctions::truncate, TIMESTAMP, VARCHAR, TIMESTAMP)
                .generic(TimeFunctions::typeTruncation, TimeFunctions::truncate, TIMESTAMPTZ, VARCHAR, TIMESTAMPTZ);
        for (DatePart part : DatePart.values()) {
            definePart(family, part);
        }
        family.define("make_date", "The date of a year, month and day, or of days since 1970")
                .method("makeDate", Trait.CAN_FAIL, DATE, BIGINT, BIGINT, BIGINT)
                .method("ofDays", DATE, INTEGER);
        Definition monthLength = family.define("days_in_month", "The number of days in the month");
        for (Type type : List.of(DATE, TIMESTAMP, TIMESTAMPTZ)) {
            monthLength.custom(
                    call -> extract(DatePart.DAY, new Expr.Call("last_day", call.arguments(), DATE))
                            .with(Trait.CAN_FAIL),
                    BIGINT,
                    type);
        }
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
        String aliases = switch (part) {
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
        if (part == DatePart.TIMEZONE) {
            function.custom(call -> inZone("toClock", call), TIMESTAMP, VARCHAR, TIMESTAMPTZ)
                    .custom(call -> inZone("toInstant", call), TIMESTAMPTZ, VARCHAR, TIMESTAMP);
        }
    }

    private static void defineUnit(Family family, DatePart part) {
        String plural = switch (part) {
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
        return Implementation.of(
                TimeArithmetic.class,
                "lastDay",
                Implementation.as(call.arguments().getFirst(), DATE));
    }

    private static Implementation inZone(String method, Expr.Call call) {
        return Implementation.of(Zones.class, method, call.arguments())
                .withConstant(Zones.prepared())
                .with(Trait.CAN_FAIL);
    }

    /// A part that is not constant may be one with a fraction, so it is a DOUBLE.
    private static Signature typePart(Signature proposed, List<Argument> arguments) {
        return Calls.returning(
                proposed,
                arguments.getFirst().literal() instanceof Value.Bytes name
                        ? DatePart.require(name.toString())
                                .requireOf(proposed.parameters().getLast())
                                .type()
                        : DOUBLE);
    }

    private static Signature typeParts(Signature proposed, List<Argument> arguments) {
        List<String> names = Calls.constantTexts(arguments.getFirst().literal(), "The parts");
        List<Type> types = names.stream()
                .map(name -> DatePart.require(name)
                        .requireOf(proposed.parameters().getLast())
                        .type())
                .toList();
        return Calls.returning(proposed, Type.struct(names, types));
    }

    private static Signature typeTruncation(Signature proposed, List<Argument> arguments) {
        if (arguments.getFirst().literal() instanceof Value.Bytes name) {
            DatePart.require(name.toString()).requireStep();
        }
        return proposed;
    }

    /// Calls a method of [NamedParts].
    static Implementation byName(String method, Expr.Call call, boolean extracting) {
        return Implementation.of(NamedParts.class, method, call.arguments())
                .withConstant(new NamedParts.Setup(call.arguments().getLast().type(), extracting))
                .with(Trait.CAN_FAIL);
    }

    private static @Nullable DatePart constantPart(Expr.Call call) {
        return Calls.literal(call.arguments().getFirst()) instanceof Value.Bytes name
                ? DatePart.named(name.toString())
                : null;
    }

    private static Implementation namedPart(Expr.Call call) {
        Expr value = call.arguments().getLast();
        DatePart part = constantPart(call);
        return part != null && call.type().equals(BIGINT)
                ? extract(part, value)
                : byName(value.type().equals(INTERVAL) ? "partOfInterval" : "part", call, true);
    }

    private static Implementation parts(Expr.Call call) {
        Expr value = call.arguments().getLast();
        List<DatePart> parts =
                call.type().names().stream().map(DatePart::require).toList();
        return Implementation.of(NamedParts.class, value.type().equals(INTERVAL) ? "partsOfInterval" : "parts", value)
                .withConstant(new NamedParts.Fields(new NamedParts.Setup(value.type(), true), parts));
    }

    private static Implementation extract(DatePart part, Expr value) {
        if (part == DatePart.JULIAN) {
            return Calls.rewritten("date_part", DOUBLE, Calls.text(part.sqlName()), value);
        }
        if (part == DatePart.EPOCH) {
            return switch (value.type().kind()) {
                case DATE -> Implementation.of(DateParts.class, "epochOfDate", value);
                case INTERVAL -> Implementation.of(Intervals.class, "epoch", value);
                default -> Implementation.of(DateParts.class, "epochOfTimestamp", value);
            };
        }
        Implementation extraction = switch (value.type().kind()) {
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
        DatePart part = constantPart(call);
        if (part == null || part == DatePart.ERA || part.isOffset()) {
            List<Expr> arguments = List.of(call.arguments().getFirst(), timestamp);
            return byName("truncate", new Expr.Call(call.function(), arguments, call.type()), false);
        }
        return Implementation.of(DateParts.class, "truncate", timestamp)
                .withConstant(part)
                .with(Trait.CAN_FAIL);
    }
}
