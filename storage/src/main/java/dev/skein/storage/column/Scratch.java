package dev.skein.storage.column;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Dictionary;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.VectorBuffer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/// The heap arrays that one open chunk works with. A thread reuses them, so that opening a chunk allocates little.
public final class Scratch implements AutoCloseable {
    private static final int MAX_IDLE = 32;
    private static final int MAX_IDLE_DICTIONARY_BYTES = 1 << 20;
    private static final ThreadLocal<ArrayDeque<Scratch>> IDLE = ThreadLocal.withInitial(ArrayDeque::new);

    private final VectorBuffer buffer = new VectorBuffer();
    private int[] codes = {};
    private byte[] notes = {};
    private @Nullable Dictionary dictionary;
    private byte[] matches = {};
    private boolean hasMatches;
    private long matchesMin;
    private long matchesMax;

    private Scratch() {}

    static Scratch borrow() {
        Scratch idle = IDLE.get().pollLast();
        return idle == null ? new Scratch() : idle;
    }

    /// For numbers only: the buffer's bytes belong to the dictionary.
    VectorBuffer buffer() {
        return buffer;
    }

    int[] codes(int count) {
        if (codes.length < count) {
            codes = new int[Math.max(count, Batch.MAX_ROWS)];
        }
        return codes;
    }

    byte[] notes(int count) {
        if (notes.length < Short.BYTES * count) {
            notes = new byte[Short.BYTES * Math.max(count, Batch.MAX_ROWS)];
        }
        return notes;
    }

    /// For each entry of the chunk's dictionary of integers, 1 if it lies in the range and 0 if not. Null for all but
    /// the first range that is asked for, since a range that keeps changing would not repay its table.
    byte @Nullable [] matches(Values entries, int size, long min, long max) {
        if (!hasMatches && size <= WordFilter.MAX_ROWS) {
            if (matches.length < size) {
                matches = new byte[2 * Integer.highestOneBit(size)];
            }
            for (int start = 0; start < size; start += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, size - start);
                long[] values = ((LongVector) entries.read(start, count, buffer, this)).values();
                RangeFilters.mark(values, min, max - min, count, matches, start);
            }
            hasMatches = true;
            matchesMin = min;
            matchesMax = max;
        }
        return hasMatches && matchesMin == min && matchesMax == max ? matches : null;
    }

    /// The chunk's one dictionary, which is brought to the heap when it is first needed.
    Dictionary dictionary(Texts entries, int size) {
        if (dictionary == null) {
            dictionary = new Dictionary(entries.read(0, size, buffer, this), size);
        }
        return dictionary;
    }

    @Override
    public void close() {
        boolean small = dictionary == null || footprint(dictionary.entries()) <= MAX_IDLE_DICTIONARY_BYTES;
        dictionary = null;
        hasMatches = false;
        ArrayDeque<Scratch> idle = IDLE.get();
        if (small && idle.size() < MAX_IDLE) {
            idle.addLast(this);
        }
    }

    private static long footprint(BytesVector entries) {
        return entries.data().length + 2L * Integer.BYTES * entries.starts().length;
    }
}
