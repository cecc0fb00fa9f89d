package dev.skein.storage;

import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;

/// One column of a [RowBlock], open for one task, which may pause and go on in another thread. Rows count from the
/// block's start. The vectors that it gives stay
/// valid until their buffer is reused or the chunk is closed, and a `LongVector` among them has real bounds.
public interface Chunk extends AutoCloseable {
    Vector read(int start, int count, VectorBuffer into);

    /// `rows` mostly ascend, but may repeat and come in any order.
    Vector gather(int[] rows, int count, VectorBuffer into);

    /// For a column of layout LONG: writes to `selected` those of the rows `start` to `start + count - 1` whose
    /// value is not NULL and lies in `min..max`, both included, and returns how many there are.
    int selectRange(long min, long max, int start, int count, int[] selected);

    /// The same test on `rows[0..count)`, which it compacts in place.
    int refineRange(long min, long max, int[] rows, int count);

    @Override
    void close();
}
