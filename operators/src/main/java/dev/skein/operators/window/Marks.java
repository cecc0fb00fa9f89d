package dev.skein.operators.window;

import dev.skein.core.memory.Memory;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.operators.Step;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/// A set of positions that tells in constant time how many come before a position, and which one is the n-th.
final class Marks {
    /// A multiple of 64, so that tasks share no word.
    static final int UNIT_ROWS = 1 << 15;

    private final int size;
    private final MemoryAccount account;
    private final long words;
    /// For each word, the marks in the words before it.
    private final long counts;

    private long positions;

    Marks(int size, MemoryAccount account) {
        this.size = size;
        this.account = account;
        this.words = account.allocateZeroed(8L * wordCount()).address();
        this.counts = account.allocate(4L * wordCount()).address();
    }

    /// A step over ranges of `size` positions.
    static Step overRanges(int size, Supplier<Range> worker) {
        return new Step(Math.ceilDiv(size, UNIT_ROWS), () -> {
            Range range = worker.get();
            return unit -> range.visit(unit * UNIT_ROWS, (int) Math.min(size, (unit + 1L) * UNIT_ROWS));
        });
    }

    interface Range {
        void visit(int start, int end);
    }

    Step markWhere(IntPredicate test) {
        return overRanges(size, () -> (start, end) -> {
            for (int position = start; position < end; position++) {
                if (test.test(position)) {
                    mark(position);
                }
            }
        });
    }

    void mark(int position) {
        Memory.putLong(words + 8L * (position >>> 6), word(position >>> 6) | 1L << position);
    }

    /// Runs after the last mark, and before any question.
    Step index() {
        int total = 0;
        for (int word = 0; word < wordCount(); word++) {
            Memory.putInt(counts + 4L * word, total);
            total += Long.bitCount(word(word));
        }
        positions = account.allocate(4L * (total + 1)).address();
        Memory.putInt(positions + 4L * total, size);
        return overRanges(size, () -> this::list);
    }

    private void list(int start, int end) {
        long next = positions + 4L * before(start);
        for (int word = start >>> 6; word < Math.ceilDiv(end, 64); word++) {
            for (long bits = word(word); bits != 0; bits &= bits - 1) {
                Memory.putInt(next, 64 * word + Long.numberOfTrailingZeros(bits));
                next += 4;
            }
        }
    }

    /// How many marks are before a position, which may be the size.
    int before(int position) {
        return Memory.getInt(counts + 4L * (position >>> 6))
                + Long.bitCount(word(position >>> 6) & ((1L << position) - 1));
    }

    /// The position of a mark, counted from 0. The size follows the last mark.
    int position(int mark) {
        return Memory.getInt(positions + 4L * mark);
    }

    /// The last mark at or before a position.
    int runStart(int position) {
        return position(before(position + 1) - 1);
    }

    /// The first mark after a position, or the size.
    int runEnd(int position) {
        return position(before(position + 1));
    }

    private long word(int index) {
        return Memory.getLong(words + 8L * index);
    }

    private int wordCount() {
        return size / 64 + 1;
    }
}
