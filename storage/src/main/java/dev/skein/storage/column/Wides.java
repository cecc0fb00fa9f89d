package dev.skein.storage.column;

import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;

/// 128-bit values, each its low word and then its high word.
public record Wides(long address) implements Values {
    public static final int WIDTH = 16;

    @Override
    public WideVector read(int start, int count, VectorBuffer into, Scratch scratch) {
        WideVector vector = into.wides(count);
        long from = address + (long) WIDTH * start;
        Lanes.read16(from, count, vector.low());
        Lanes.read16(from + Long.BYTES, count, vector.high());
        return vector;
    }

    @Override
    public WideVector gather(int[] rows, int count, VectorBuffer into, Scratch scratch) {
        WideVector vector = into.wides(count);
        Lanes.gather16(address, rows, count, vector.low());
        Lanes.gather16(address + Long.BYTES, rows, count, vector.high());
        return vector;
    }

    @Override
    public long compactSize(int rowCount) {
        return (long) WIDTH * rowCount;
    }

    @Override
    public Values compact(int rowCount, long target, Scratch scratch) {
        Memory.copy(address, target, compactSize(rowCount));
        return new Wides(target);
    }
}
