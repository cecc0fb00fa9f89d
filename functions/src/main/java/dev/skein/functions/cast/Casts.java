package dev.skein.functions.cast;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Type.Kind;
import dev.skein.core.type.Value;
import dev.skein.functions.define.Domain;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Range;
import dev.skein.functions.json.JsonFunctions;
import dev.skein.functions.number.Rescaling;
import dev.skein.functions.time.Civil;
import dev.skein.functions.time.IntervalReader;
import dev.skein.functions.time.TimeReader;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/// Which casts exist, and the method for each. A method gives NULL for a value that does not convert, so it serves
/// TRY_CAST as it is.
public final class Casts {
    private static final int MAX_QUOTED_LENGTH = 200;

    private Casts() {}

    public static boolean exists(Type from, Type to) {
        if (from.kind() == Kind.NULL || isIdentity(from, to)) {
            return true;
        }
        if (to.isNested()) {
            return NestedCasts.exists(from, to);
        }
        if (from.kind() == Kind.VARCHAR || to.kind() == Kind.VARCHAR || involvesJson(from, to)) {
            return to.kind() != Kind.NULL;
        }
        return switch (from.kind()) {
            case DATE -> isTimestamp(to);
            case UUID -> to.kind() == Kind.BLOB;
            case BLOB -> to.kind() == Kind.UUID;
            case TIMESTAMP -> to.kind() == Kind.DATE || to.kind() == Kind.TIME;
            case TIMESTAMPTZ -> to.kind() == Kind.DATE;
            default -> isNumber(from) && isNumber(to);
        };
    }

    public static boolean canFail(Type from, Type to) {
        if (from.kind() == Kind.NULL || isIdentity(from, to) || to.kind() == Kind.VARCHAR) {
            return false;
        }
        if (to.isNested()) {
            return NestedCasts.canFail(from, to);
        }
        if (involvesJson(from, to)) {
            return true;
        }
        if (Domain.isExact(from) && Domain.isExact(to) && to.kind() != Kind.BOOLEAN) {
            return !holdsAll(from, to);
        }
        return switch (to.kind()) {
            case BOOLEAN, DOUBLE, DATE -> from.kind() == Kind.VARCHAR;
            case FLOAT -> !Domain.isExact(from);
            default -> true;
        };
    }

    /// Whether a vector of the one type is, as it stands, a vector of the other.
    public static boolean isIdentity(Type from, Type to) {
        if (from.equals(to) || (isTimestamp(from) && isTimestamp(to))) {
            return true;
        }
        if (Domain.isExact(from) && Domain.isExact(to)) {
            return from.scale() == to.scale() && Domain.of(to).contains(Domain.of(from));
        }
        return (from.kind() == Kind.FLOAT && to.kind() == Kind.DOUBLE)
                || (from.kind() == Kind.JSON && to.kind() == Kind.VARCHAR);
    }

    /// For a cast that exists, is not an identity, and is not from NULL.
    public static Implementation implement(Expr.Cast cast) {
        if (cast.type().isNested() && exists(cast.argument().type(), cast.type())) {
            return NestedCasts.implement(cast.argument(), cast.type(), cast.orNull());
        }
        if (involvesJson(cast.argument().type(), cast.type())
                && cast.argument().type().kind() != Kind.VARCHAR) {
            return JsonFunctions.cast(cast);
        }
        Implementation conversion = convert(cast.argument(), cast.type());
        return !cast.orNull() && canFail(cast.argument().type(), cast.type())
                ? conversion.with(Trait.CAN_FAIL).with(Trait.NULL_IS_FAILURE)
                : conversion;
    }

    public static SkeinException failure(Type from, Value value, Type to) {
        String text = ValueText.format(from, value);
        if (text.codePointCount(0, text.length()) > MAX_QUOTED_LENGTH) {
            text = text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_LENGTH)) + "...";
        }
        return new SkeinException(
                ErrorCode.CONVERSION,
                from.kind() == Kind.VARCHAR
                        ? "Cannot convert the text '%s' to %s".formatted(text, to)
                        : "Cannot convert %s to %s: the value is out of range".formatted(text, to));
    }

    private static Implementation convert(Expr value, Type to) {
        Type from = value.type();
        if (!exists(from, to)) {
            throw new SkeinException(ErrorCode.CONVERSION, "There is no cast from " + from + " to " + to);
        }
        if (from.isNested() && to.kind() == Kind.VARCHAR) {
            return Implementation.of(NestedText.class, "toText", value).withConstant(from);
        }
        if (to.kind() == Kind.VARCHAR) {
            String method = switch (from.layout()) {
                case LONG -> "ofLong";
                case DOUBLE -> "ofDouble";
                case WIDE -> "ofWide";
                case BYTES -> "ofBlob";
            };
            return Implementation.of(ValueText.class, method, value).withConstant(from);
        }
        if (from.kind() == Kind.VARCHAR) {
            return fromText(value, to);
        }
        if (from.kind() == Kind.UUID || to.kind() == Kind.UUID) {
            return Implementation.of(Uuids.class, from.kind() == Kind.UUID ? "toBlob" : "fromBlob", value);
        }
        if (isNumber(from)) {
            return from.isFloating() ? fromReal(value, to) : fromExact(value, to);
        }
        return switch (to.kind()) {
            case TIME -> Implementation.of(TimeCasts.class, "toTime", value);
            case DATE ->
                Implementation.of(TimeCasts.class, "toDate", value)
                        .withShortcut("toDateUnchecked", bounds -> datesOf(bounds[0]));
            default ->
                Implementation.of(TimeCasts.class, "toTimestamp", value)
                        .withShortcut(
                                "toTimestampUnchecked", bounds -> bounds[0].times(new Range(Civil.DAY, Civil.DAY)));
        };
    }

    private static @Nullable Range datesOf(Range timestamps) {
        return Civil.FINITE_TIMESTAMPS.contains(timestamps)
                ? new Range(TimeCasts.toDate(timestamps.min()), TimeCasts.toDate(timestamps.max()))
                : null;
    }

    private static Implementation fromText(Expr text, Type to) {
        return switch (to.kind()) {
            case BOOLEAN -> Implementation.of(TextCasts.class, "toBoolean", text);
            case FLOAT -> Implementation.of(TextCasts.class, "toFloat", text);
            case DOUBLE -> Implementation.of(TextCasts.class, "toDouble", text);
            case UUID -> Implementation.of(Uuids.class, "fromText", text);
            case JSON -> Implementation.of(JsonFunctions.class, "fromText", text);
            case BLOB -> Implementation.of(TextCasts.class, "toBlob", text);
            case DATE -> Implementation.of(TimeReader.class, "toDate", text);
            case TIME -> Implementation.of(TimeReader.class, "toTime", text);
            case TIMESTAMP -> Implementation.of(TimeReader.class, "toTimestamp", text);
            case TIMESTAMPTZ -> Implementation.of(TimeReader.class, "toInstant", text);
            case INTERVAL -> Implementation.of(IntervalReader.class, "toInterval", text);
            default -> Implementation.of(TextCasts.class, "toExact", text).withConstant(Domain.of(to));
        };
    }

    private static Implementation fromReal(Expr real, Type to) {
        return switch (to.kind()) {
            case BOOLEAN -> Implementation.of(NumberCasts.class, "realToBoolean", real);
            case FLOAT -> Implementation.of(NumberCasts.class, "realToFloat", real);
            default -> Implementation.of(NumberCasts.class, "realToExact", real).withConstant(Domain.of(to));
        };
    }

    private static Implementation fromExact(Expr number, Type to) {
        Expr wide = Implementation.widened(number);
        int scale = number.type().scale();
        if (to.kind() == Kind.BOOLEAN) {
            return Implementation.of(NumberCasts.class, "exactToBoolean", wide);
        }
        if (to.layout() == Layout.DOUBLE) {
            Expr places = new Expr.Literal(new Value.Int(scale), Type.INTEGER);
            if (to.kind() == Kind.FLOAT) {
                return Implementation.of(NumberCasts.class, "exactToFloat", wide, places);
            }
            return Implementation.of(NumberCasts.class, "exactToDouble", wide, places)
                    .withShortcut(
                            scale == 0 ? "integerToDouble" : "smallToDouble",
                            bounds -> scale == 0
                                            || (scale <= NumberCasts.MAX_EXACT_SCALE
                                                    && NumberCasts.EXACT_IN_DOUBLE.contains(bounds[0]))
                                    ? Range.ALL
                                    : null);
        }
        Rescaling rescaling = Rescaling.toPlaces(scale, to.scale(), RoundingMode.HALF_UP, Domain.of(to));
        return Implementation.of(NumberCasts.class, "rescale", wide)
                .withConstant(rescaling)
                .withShortcut(rescaling.dropsDigits() ? "scaleDown" : "scaleUp", bounds -> rescaling.prove(bounds[0]));
    }

    private static boolean holdsAll(Type from, Type to) {
        Type source = Domain.asDecimal(from);
        // Rounding may carry into one more digit, and no integer type holds every number of its greatest length.
        int needed = source.precision() - source.scale() + (to.scale() < from.scale() ? 1 : 0);
        if (to.isDecimal()) {
            return from.kind() != Kind.HUGEINT && needed <= to.precision() - to.scale();
        }
        return from.isDecimal()
                && Domain.of(to).range().min() < 0
                && needed < Domain.asDecimal(to).precision();
    }

    private static boolean involvesJson(Type from, Type to) {
        return from.kind() == Kind.JSON || to.kind() == Kind.JSON;
    }

    private static boolean isNumber(Type type) {
        return Domain.isExact(type) || type.isFloating();
    }

    private static boolean isTimestamp(Type type) {
        return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMPTZ;
    }
}
