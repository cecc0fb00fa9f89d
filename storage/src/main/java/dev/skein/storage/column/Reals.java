package dev.skein.storage.column;

import dev.skein.core.memory.Memory;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.VectorBuffer;

/// Floats if `width` is 4, and doubles if it is 8.
public record Reals(long address, int width) implements Values {
    @Override
    public DoubleVector read(int start, int count, VectorBuffer into, Scratch scratch) {
        DoubleVector vector = into.doubles(count);
        double[] target = vector.values();
        long from = address + (long) width * start;
        if (width == Double.BYTES) {
            Memory.read(from, target, 0, count);
        } else {
            for (int i = 0; i < count; i++) {
                target[i] = Float.intBitsToFloat(Memory.getInt(from + 4L * i));
            }
        }
        return vector;
    }

    @Override
    public DoubleVector gather(int[] rows, int count, VectorBuffer into, Scratch scratch) {
        DoubleVector vector = into.doubles(count);
        double[] target = vector.values();
        if (width == Double.BYTES) {
            for (int i = 0; i < count; i++) {
                target[i] = Memory.getDouble(address + 8L * rows[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                target[i] = Float.intBitsToFloat(Memory.getInt(address + 4L * rows[i]));
            }
        }
        return vector;
    }

    @Override
    public long compactSize(int rowCount) {
        return (long) width * rowCount;
    }

    @Override
    public Values compact(int rowCount, long target, Scratch scratch) {
        Memory.copy(address, target, compactSize(rowCount));
        return new Reals(target, width);
    }
}
