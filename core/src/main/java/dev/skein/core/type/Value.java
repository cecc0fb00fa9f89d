package dev.skein.core.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.Arrays;

/// One value in its physical form, for plans and statistics. Rows never travel as values. Each value has one
/// representation, so `equals` compares bits: a 128-bit value that fits in 64 bits is an [Int].
public sealed interface Value {
    Value NULL = new Null();
    Value FALSE = new Int(0);
    Value TRUE = new Int(1);

    record Null() implements Value {
        @Override
        public boolean isNull() {
            return true;
        }
    }

    record Int(long value) implements Value {
        @Override
        public boolean isNull() {
            return false;
        }
    }

    record Real(double value) implements Value {
        @Override
        public boolean isNull() {
            return false;
        }
    }

    /// Made by [Value#wide].
    record Wide(long high, long low) implements Value {
        @Override
        public boolean isNull() {
            return false;
        }
    }

    /// The array is never changed.
    @SuppressWarnings("ArrayRecordComponent")
    record Bytes(byte[] value) implements Value {
        @Override
        public boolean isNull() {
            return false;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Bytes(byte[] bytes) && Arrays.equals(value, bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(value);
        }

        @Override
        public String toString() {
            return new String(value, UTF_8);
        }
    }

    static Value wide(long high, long low) {
        return high == low >> 63 ? new Int(low) : new Wide(high, low);
    }

    /// `value` must fit in 128 bits.
    static Value wide(BigInteger value) {
        return wide(value.shiftRight(64).longValue(), value.longValue());
    }

    static Value text(String text) {
        return new Bytes(text.getBytes(UTF_8));
    }

    /// Not a default method: with one, the JVM initializes this interface before each record, while its constants
    /// initialize the records, and two threads can deadlock.
    boolean isNull();
}
