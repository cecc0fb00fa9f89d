package dev.skein.storage.parquet;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;
import dev.skein.core.type.Type;
import dev.skein.storage.column.Wides;
import dev.skein.storage.parquet.encoding.FormatException;

/// The least and greatest integer that has been decoded. Kernels prove from such bounds, and from types, that nothing
/// overflows, so a value that its type cannot hold is refused here.
final class ObservedRange {
    private static final long MICROSECONDS_PER_DAY = 86_400_000_000L;

    private final Type type;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;
    private boolean wide;

    ObservedRange(Type type) {
        this.type = type;
    }

    long min() {
        return min > max ? 0 : min;
    }

    long max() {
        return min > max ? 0 : max;
    }

    /// Whether some value needs more than 64 bits.
    boolean isWide() {
        return wide;
    }

    void include(long lanes, int width, int count) {
        switch (width) {
            case Integer.BYTES -> includeInts(lanes, count);
            case Long.BYTES -> includeLongs(lanes, count);
            default -> includeOthers(lanes, width, count);
        }
        if (!fitsType()) {
            throw outOfRange();
        }
    }

    private void includeInts(long lanes, int count) {
        int least = Integer.MAX_VALUE;
        int greatest = Integer.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            int value = Memory.getInt(lanes + 4L * i);
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        min = Math.min(min, least);
        max = Math.max(max, greatest);
    }

    private void includeLongs(long lanes, int count) {
        long least = min;
        long greatest = max;
        for (int i = 0; i < count; i++) {
            long value = Memory.getLong(lanes + 8L * i);
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        min = least;
        max = greatest;
    }

    private void includeOthers(long lanes, int width, int count) {
        DecimalLimit limit = DecimalLimit.of(type);
        for (int i = 0; i < count; i++) {
            long low = Lanes.get(lanes + (long) i * width, width);
            long high = width == Wides.WIDTH ? Memory.getLong(lanes + (long) i * width + Long.BYTES) : low >> 63;
            if (high != low >> 63) {
                wide = true;
                if (type.isDecimal() && !limit.admits(high, low)) {
                    throw outOfRange();
                }
            } else {
                min = Math.min(min, low);
                max = Math.max(max, low);
            }
        }
    }

    private boolean fitsType() {
        return switch (type.kind()) {
            case TINYINT -> within(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case SMALLINT -> within(Short.MIN_VALUE, Short.MAX_VALUE);
            case UTINYINT -> within(0, 0xFF);
            case USMALLINT -> within(0, 0xFFFF);
            case TIME -> within(0, MICROSECONDS_PER_DAY);
            case DECIMAL -> {
                DecimalLimit limit = DecimalLimit.of(type);
                yield limit.admits(min() >> 63, min()) && limit.admits(max() >> 63, max());
            }
            default -> true;
        };
    }

    private boolean within(long least, long greatest) {
        return min >= least && max <= greatest;
    }

    private FormatException outOfRange() {
        return new FormatException("a value does not fit its type " + type);
    }

    /// Ten to the power of a type's precision.
    private record DecimalLimit(long high, long low) {
        static DecimalLimit of(Type type) {
            long high = 0;
            long low = 1;
            for (int digit = 0; digit < type.precision(); digit++) {
                high = high * 10 + Math.unsignedMultiplyHigh(low, 10);
                low *= 10;
            }
            return new DecimalLimit(high, low);
        }

        boolean admits(long valueHigh, long valueLow) {
            long sizeLow = valueHigh < 0 ? -valueLow : valueLow;
            long sizeHigh = valueHigh < 0 ? ~valueHigh + (valueLow == 0 ? 1 : 0) : valueHigh;
            return sizeHigh == high ? Long.compareUnsigned(sizeLow, low) < 0 : Long.compareUnsigned(sizeHigh, high) < 0;
        }
    }
}
