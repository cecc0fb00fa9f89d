package dev.skein.functions.number;

import dev.skein.core.type.Type;
import dev.skein.functions.define.Domain;
import dev.skein.functions.define.Range;
import dev.skein.functions.define.Result;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/// Rounds digits off the end of an integer and then appends zeros: the work of rounding, and of exact casts.
public final class Rescaling {
    private final int dropped;
    private final int appended;
    private final RoundingMode mode;
    private final Domain target;
    private final long divisor;
    private final long factor;

    private Rescaling(int dropped, int appended, RoundingMode mode, Domain target) {
        this.dropped = dropped;
        this.appended = appended;
        this.mode = mode;
        this.target = target;
        divisor = Int128.powerOfTenLow(Math.min(dropped, Type.MAX_LONG_PRECISION));
        factor = Int128.powerOfTenLow(appended);
    }

    /// Rounds a number of the given scale to `places`, which may be negative, and gives it the target's scale.
    public static Rescaling toPlaces(int scale, long places, RoundingMode mode, Domain target) {
        int kept = Math.clamp(places, -Type.MAX_PRECISION - 1, scale);
        return new Rescaling(scale - kept, Math.min(target.type().scale() - kept, Type.MAX_PRECISION), mode, target);
    }

    public Domain target() {
        return target;
    }

    public boolean dropsDigits() {
        return dropped > 0;
    }

    /// Writes the result, or returns false if the target cannot hold it.
    public boolean apply(long high, long low, Result out) {
        if (dropped == 0) {
            return append(high, low, out);
        }
        if (Int128.fitsLong(high, low) && dropped <= Type.MAX_LONG_PRECISION) {
            long rounded = drop(low);
            return append(rounded >> 63, rounded, out);
        }
        BigInteger rounded = new BigDecimal(Int128.toBigInteger(high, low), dropped)
                .setScale(0, mode)
                .unscaledValue();
        return append(Int128.high(rounded), rounded.longValue(), out);
    }

    public long applyUnchecked(long value) {
        return drop(value) * factor;
    }

    /// The same, when no digit is dropped.
    public long appendUnchecked(long value) {
        return value * factor;
    }

    /// The bounds of the results, if the unchecked forms are right for all values within `bounds`.
    public @Nullable Range prove(Range bounds) {
        if (dropped > Type.MAX_LONG_PRECISION || appended > Type.MAX_LONG_PRECISION) {
            return null;
        }
        return target.range().admit(new Range(drop(bounds.min()), drop(bounds.max())).times(new Range(factor, factor)));
    }

    private long drop(long value) {
        long quotient = value / divisor;
        long rest = value - quotient * divisor;
        boolean away = switch (mode) {
            case HALF_UP -> 2 * Math.abs(rest) >= divisor;
            case HALF_EVEN -> 2 * Math.abs(rest) + (quotient & 1) > divisor;
            case FLOOR -> rest < 0;
            case CEILING -> rest > 0;
            default -> false;
        };
        return away ? quotient + Long.signum(rest) : quotient;
    }

    private boolean append(long high, long low, Result out) {
        long factorHigh = Int128.powerOfTenHigh(appended);
        long resultHigh = Int128.multiplyHigh(high, low, factorHigh, factor);
        if (Int128.multiplyOverflows(high, low, factorHigh, factor) || !target.contains(resultHigh, low * factor)) {
            return false;
        }
        out.integer(resultHigh, low * factor);
        return true;
    }
}
