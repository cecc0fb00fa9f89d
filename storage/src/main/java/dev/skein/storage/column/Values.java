package dev.skein.storage.column;

import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;

/// An immutable view of values in memory that someone else owns. It knows nothing of NULLs: their rows hold an
/// arbitrary number, or a valid code or byte range. The methods mean what [dev.skein.storage.Chunk]'s do.
public sealed interface Values permits Integers, Reals, Wides, Texts, Coded {
    Vector read(int start, int count, VectorBuffer into, Scratch scratch);

    Vector gather(int[] rows, int count, VectorBuffer into, Scratch scratch);

    default int selectRange(long min, long max, int start, int count, int[] selected, Scratch scratch) {
        LongVector vector = (LongVector) read(start, count, scratch.buffer(), scratch);
        return RangeFilters.select(vector.values(), min, max - min, start, count, selected);
    }

    default int refineRange(long min, long max, int[] rows, int count, Scratch scratch) {
        LongVector vector = (LongVector) gather(rows, count, scratch.buffer(), scratch);
        return RangeFilters.refine(vector.values(), min, max - min, rows, count);
    }

    /// How many bytes [#compact] writes.
    long compactSize(int rowCount);

    /// Copies the first rows to `target`, in the narrowest form.
    Values compact(int rowCount, long target, Scratch scratch);
}
