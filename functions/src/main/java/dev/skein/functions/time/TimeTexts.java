package dev.skein.functions.time;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.DATE;
import static dev.skein.core.type.Type.TIMESTAMP;
import static dev.skein.core.type.Type.TIMESTAMPTZ;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Argument;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Overload.Typing;
import dev.skein.functions.define.Prepared;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;
import dev.skein.functions.text.Utf8;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Dates and times as text in a given format, and the names of days and months.
public final class TimeTexts {
    private TimeTexts() {}

    /// What `strftime` knows before its first row.
    public record Writing(Type type, Prepared<TimeFormat> formats) {}

    /// The formats that `strptime` tries in turn, and whether text that fits none gives NULL.
    public record Reading(List<TimeFormat> formats, boolean orNull) {}

    public static Family functions() {
        var family = new Family("Dates and times as text", TimeTexts.class);
        Definition format = family.define("strftime", "A value in a format such as `'%Y-%m-%d %H:%M'`");
        Definition day = family.define("dayname", "The day of the week, in English");
        Definition month = family.define("monthname", "The month, in English");
        for (Type type : List.of(DATE, TIMESTAMP, TIMESTAMPTZ)) {
            format.generic(TimeTexts::checkFormat, call -> writing(call.arguments()), VARCHAR, type, VARCHAR)
                    .generic(
                            TimeTexts::checkFormat,
                            call -> writing(call.arguments().reversed()),
                            VARCHAR,
                            VARCHAR,
                            type);
            day.custom(call -> naming("dayName", "dayofweek", call), VARCHAR, type);
            month.custom(call -> naming("monthName", "month", call), VARCHAR, type);
        }
        reading(family.define("strptime", "Reads text in a format, or in the first of a list that fits"), false);
        reading(family.define("try_strptime", "The same, or NULL"), true);
        return family;
    }

    public static void write(long value, byte[] format, int at, int size, Writing writing, Result out) {
        boolean isDate = writing.type.equals(DATE);
        TextBuilder text = out.builder();
        if (!(isDate ? Civil.FINITE_DATES : Civil.FINITE_TIMESTAMPS).contains(value)) {
            text.ascii(value < 0 ? "-infinity" : "infinity");
        } else {
            long date = isDate ? value : Math.floorDiv(value, Civil.DAY);
            long time = isDate ? 0 : Math.floorMod(value, Civil.DAY);
            writing.formats
                    .get(format, at, size)
                    .write(date, time, writing.type.equals(TIMESTAMPTZ) ? "UTC" : "", text);
        }
        out.text(text);
    }

    public static long read(byte[] text, int start, int length, Reading reading, Result out) {
        for (TimeFormat format : reading.formats) {
            long timestamp = new FormattedReader(text, start, length).read(format);
            if (timestamp != FormattedReader.INVALID) {
                return timestamp;
            }
        }
        if (reading.orNull || reading.formats.isEmpty()) {
            return out.setNull();
        }
        throw Calls.invalid("The text '%s' is no timestamp in the format '%s'"
                .formatted(
                        Utf8.string(text, start, length),
                        reading.formats.getFirst().source()));
    }

    public static void dayName(long day, Result out) {
        out.text(out.builder().ascii(TimeFormat.DAYS.get((int) day)));
    }

    public static void monthName(long month, Result out) {
        out.text(out.builder().ascii(TimeFormat.MONTHS.get((int) month - 1)));
    }

    private static Signature checkFormat(Signature proposed, List<Argument> arguments) {
        if (arguments.get(proposed.parameters().indexOf(VARCHAR)).literal() instanceof Value.Bytes format) {
            TimeFormat.compile(format.toString());
        }
        return proposed;
    }

    private static Implementation writing(List<Expr> arguments) {
        return Implementation.of(TimeTexts.class, "write", arguments)
                .withConstant(new Writing(arguments.getFirst().type(), new Prepared<>(TimeFormat::compile)))
                .with(CAN_FAIL);
    }

    private static Implementation naming(String method, String part, Expr.Call call) {
        return Implementation.of(TimeTexts.class, method, new Expr.Call(part, call.arguments(), BIGINT));
    }

    private static void reading(Definition function, boolean orNull) {
        for (Type type : List.of(VARCHAR, Type.list(VARCHAR))) {
            Typing typing = (proposed, arguments) -> {
                boolean zoned =
                        formats(type, arguments.getLast().literal()).stream().anyMatch(each -> each.hasAny("zZ"));
                return Calls.returning(proposed, zoned ? TIMESTAMPTZ : TIMESTAMP);
            };
            Implementer implementer = call -> Implementation.of(
                            TimeTexts.class, "read", call.arguments().getFirst())
                    .withConstant(new Reading(
                            formats(type, Calls.literal(call.arguments().getLast())), orNull))
                    .failingIf(!orNull);
            function.foldingConstants().generic(typing, implementer, TIMESTAMP, VARCHAR, type);
        }
    }

    @SuppressWarnings("OrphanedFormatString") // The message names a specifier.
    private static List<TimeFormat> formats(Type type, @Nullable Value given) {
        if (given == null) {
            throw Calls.invalid("The format of strptime must be a constant");
        }
        if (given.isNull()) {
            return List.of();
        }
        List<String> sources = type.isNested() ? Calls.constantTexts(given, "The formats") : List.of(given.toString());
        List<TimeFormat> formats = sources.stream().map(TimeFormat::compile).toList();
        if (formats.stream().anyMatch(format -> format.hasAny("n"))) {
            throw new SkeinException(ErrorCode.UNSUPPORTED, "Reading nanoseconds with %n is not supported. Use %f");
        }
        return formats;
    }
}
