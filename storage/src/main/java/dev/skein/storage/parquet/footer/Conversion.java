package dev.skein.storage.parquet.footer;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.ErrorCode;
import dev.skein.core.memory.Memory;
import dev.skein.storage.parquet.encoding.FormatException;

/// How a stored value becomes the engine's.
public enum Conversion {
    NONE,
    UNSIGNED_INT,
    UNSIGNED_LONG,
    HALF_FLOAT,
    MILLISECONDS,
    /// Refuses a value that is not a whole microsecond.
    NANOSECONDS,
    /// Drops what is finer than a microsecond, as DuckDB does for a timestamp with a time zone.
    NANOSECONDS_TRUNCATED,
    INT96,
    BIG_ENDIAN,
    INTERVAL;

    private static final long JULIAN_EPOCH_DAY = 2_440_588;
    private static final long MICROSECONDS_PER_DAY = 86_400_000_000L;

    /// The low word of the value that is stored in `length` bytes at `address`.
    public long low(long address, int length) {
        return switch (this) {
            case HALF_FLOAT -> Float.floatToRawIntBits(Float.float16ToFloat(Memory.getShort(address)));
            case INT96 ->
                (Memory.getInt(address + 8) - JULIAN_EPOCH_DAY) * MICROSECONDS_PER_DAY + Memory.getLong(address) / 1000;
            case BIG_ENDIAN -> bigEndianWord(address, length);
            case INTERVAL -> Integer.toUnsignedLong(Memory.getInt(address + 8)) * 1000;
            default -> apply(length == Integer.BYTES ? Memory.getInt(address) : Memory.getLong(address));
        };
    }

    /// The high word of the same value, given its low word.
    public long high(long address, int length, long low) {
        return switch (this) {
            case UNSIGNED_LONG -> 0;
            case INTERVAL -> Long.rotateLeft(Memory.getLong(address), 32);
            case BIG_ENDIAN -> length <= Long.BYTES ? low >> 63 : bigEndianHigh(address, length);
            default -> low >> 63;
        };
    }

    /// Converts an INT32 or INT64.
    long apply(long stored) {
        return switch (this) {
            case UNSIGNED_INT -> stored & 0xFFFF_FFFFL;
            case MILLISECONDS -> {
                if (isInfinite(stored)) {
                    yield stored;
                }
                require(Math.multiplyHigh(stored, 1000) == (stored * 1000) >> 63, "a timestamp is out of range");
                yield stored * 1000;
            }
            case NANOSECONDS, NANOSECONDS_TRUNCATED -> {
                if (isInfinite(stored)) {
                    yield stored;
                }
                if (this == NANOSECONDS && stored % 1000 != 0) {
                    throw new FormatException(
                            ErrorCode.UNSUPPORTED,
                            "it has times finer than a microsecond, which Skein would have to round."
                                    + " Write the file with microseconds");
                }
                yield stored / 1000;
            }
            default -> stored;
        };
    }

    /// DuckDB writes infinite timestamps as the same two numbers in every unit.
    private static boolean isInfinite(long stored) {
        return stored == Long.MAX_VALUE || stored == -Long.MAX_VALUE;
    }

    /// The last 8 bytes of a big-endian number, or all of a shorter one with its sign extended.
    private static long bigEndianWord(long address, int length) {
        if (length >= Long.BYTES) {
            return Long.reverseBytes(Memory.getLong(address + length - Long.BYTES));
        }
        return length == 0 ? 0 : Long.reverseBytes(Memory.getLong(address)) >> (Long.SIZE - Byte.SIZE * length);
    }

    private static long bigEndianHigh(long address, int length) {
        long high = bigEndianWord(address, length - Long.BYTES);
        for (int i = 0; i < length - 2 * Long.BYTES; i++) {
            require(Memory.getByte(address + i) == high >> 63, "a decimal has more than 128 bits");
        }
        return high;
    }
}
