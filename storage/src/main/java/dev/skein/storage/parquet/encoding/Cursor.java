package dev.skein.storage.parquet.encoding;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.memory.Memory;

/// A position in a page's bytes that cannot move past their end.
public final class Cursor {
    private long position;
    private final long end;

    public Cursor(long address, long length) {
        this.position = address;
        this.end = address + length;
    }

    public long position() {
        return position;
    }

    public long remaining() {
        return end - position;
    }

    /// Moves over `length` bytes, and returns their address.
    public long take(long length) {
        require(length >= 0 && length <= end - position, "a page is shorter than its values need");
        position += length;
        return position - length;
    }

    /// Moves over `length` bytes, and returns a cursor of their own.
    public Cursor slice(long length) {
        return new Cursor(take(length), length);
    }

    public int readByte() {
        return Memory.getByte(take(1)) & 0xFF;
    }

    public int readInt() {
        return Memory.getInt(take(Integer.BYTES));
    }

    long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new FormatException("a variable-length number is too long");
    }

    long readZigzag() {
        long value = readVarint();
        return (value >>> 1) ^ -(value & 1);
    }
}
