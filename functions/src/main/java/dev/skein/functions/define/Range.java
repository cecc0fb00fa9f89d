package dev.skein.functions.define;

import dev.skein.core.type.Type;
import org.jspecify.annotations.Nullable;

/// Inclusive bounds on 64-bit values. An operation gives null if a result might not fit in 64 bits.
public record Range(long min, long max) {
    public static final Range ALL = new Range(Long.MIN_VALUE, Long.MAX_VALUE);
    public static final Range TRUTH = new Range(0, 1);
    public static final Range FALSE = new Range(0, 0);
    public static final Range TRUE = new Range(1, 1);

    private static final Range DATE = new Range(Integer.MIN_VALUE, Integer.MAX_VALUE);
    private static final Range TIME = new Range(0, 86_400_000_000L);

    /// The values of a type that fit in 64 bits.
    public static Range of(Type type) {
        return switch (type.kind()) {
            case DATE -> DATE;
            case TIME -> TIME;
            default -> Domain.isExact(type) ? Domain.of(type).range() : ALL;
        };
    }

    public static Range truth(boolean always, boolean never) {
        if (always) {
            return TRUE;
        }
        return never ? FALSE : TRUTH;
    }

    public boolean contains(long value) {
        return min <= value && value <= max;
    }

    public boolean contains(Range other) {
        return min <= other.min && other.max <= max;
    }

    /// `candidate` if it lies within this range.
    public @Nullable Range admit(@Nullable Range candidate) {
        return candidate != null && contains(candidate) ? candidate : null;
    }

    public Range union(Range other) {
        return new Range(Math.min(min, other.min), Math.max(max, other.max));
    }

    /// Ranges that share nothing can only describe NULLs, for which any range is right.
    public Range intersect(long otherMin, long otherMax) {
        long low = Math.max(min, otherMin);
        long high = Math.min(max, otherMax);
        return low <= high ? new Range(low, high) : this;
    }

    public @Nullable Range plus(Range other) {
        long low = min + other.min;
        long high = max + other.max;
        long overflow = ((min ^ low) & (other.min ^ low)) | ((max ^ high) & (other.max ^ high));
        return overflow < 0 ? null : new Range(low, high);
    }

    public @Nullable Range minus(Range other) {
        return other.min == Long.MIN_VALUE ? null : plus(new Range(-other.max, -other.min));
    }

    public @Nullable Range times(Range other) {
        if (!fits(min, other.min) || !fits(min, other.max) || !fits(max, other.min) || !fits(max, other.max)) {
            return null;
        }
        return spanning(min * other.min, min * other.max).union(spanning(max * other.min, max * other.max));
    }

    /// From minus to plus the largest magnitude.
    public @Nullable Range symmetric() {
        return min == Long.MIN_VALUE ? null : union(new Range(-max, -min));
    }

    private static Range spanning(long first, long second) {
        return new Range(Math.min(first, second), Math.max(first, second));
    }

    private static boolean fits(long left, long right) {
        return Math.multiplyHigh(left, right) == (left * right) >> 63;
    }
}
