package dev.skein.operators.sort;

import static java.util.Objects.requireNonNull;

import dev.skein.core.memory.Memory;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Dictionary;
import dev.skein.core.vector.Hashes;
import dev.skein.core.vector.Words;
import dev.skein.exchange.spool.ColumnShape.Form;
import dev.skein.exchange.spool.StoredColumn;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/// One sort key of a page as unsigned words. Depth -1, which only a column with NULLs has, tells NULL from the rest.
/// A word of text holds seven bytes and then how many of them are there, or 8 if more follow.
final class KeyOrder {
    private static final int NULL_DEPTH = -1;
    private static final int TEXT_BYTES = 7;

    private final StoredColumn column;
    private final Form form;
    private final long flip;
    private final long nullWord;
    /// The place of each dictionary entry in the order of text.
    private final int[] ranks;
    /// The distance between the least and the greatest number or rank.
    private final long span;

    KeyOrder(StoredColumn column, SortKey key) {
        this.column = column;
        this.form = column.shape().form();
        this.flip = key.descending() ? -1 : 0;
        this.nullWord = key.nullsFirst() ? 0 : 1;
        this.ranks = form == Form.CODES ? rank(requireNonNull(column.shape().dictionary())) : new int[0];
        this.span = form == Form.CODES
                ? ranks.length - 1L
                : column.shape().max() - column.shape().min();
    }

    /// The entries of a page's dictionary are distinct.
    private static int[] rank(Dictionary dictionary) {
        BytesVector entries = dictionary.entries();
        byte[] data = entries.data();
        int[] starts = entries.starts();
        int[] lengths = entries.lengths();
        Comparator<Integer> order = (left, right) -> Arrays.compareUnsigned(
                data, starts[left], starts[left] + lengths[left], data, starts[right], starts[right] + lengths[right]);
        int[] ranks = new int[dictionary.size()];
        int rank = 0;
        for (int code : IntStream.range(0, ranks.length).boxed().sorted(order).toList()) {
            ranks[code] = rank++;
        }
        return ranks;
    }

    /// How many bits [#narrowWord] needs; more than 64 if the key has no such form.
    int narrowBits() {
        boolean narrow = form == Form.LONGS || form == Form.CODES;
        return narrow ? 64 - Long.numberOfLeadingZeros(span) + (column.shape().nullable() ? 1 : 0) : Long.SIZE + 1;
    }

    /// The whole key as one number from 0 up.
    long narrowWord(int row) {
        long distance = 0;
        boolean isNull = column.isNull(row);
        if (!isNull) {
            long value = form == Form.CODES
                    ? ranks[(int) column.word(row)]
                    : column.word(row) - column.shape().min();
            distance = flip == 0 ? value : span - value;
        }
        long nullBit = column.shape().nullable() ? (isNull ? nullWord : 1 - nullWord) : 0;
        return (nullBit << (64 - Long.numberOfLeadingZeros(span))) | distance;
    }

    int firstDepth() {
        return column.shape().nullable() ? NULL_DEPTH : 0;
    }

    long word(int row, int depth) {
        if (depth == NULL_DEPTH) {
            return column.isNull(row) ? nullWord : 1 - nullWord;
        }
        return flip
                ^ switch (form) {
                    case LONGS -> column.word(row) ^ Long.MIN_VALUE;
                    case DOUBLES -> {
                        long bits = Hashes.canonicalBits(Double.longBitsToDouble(column.word(row)));
                        yield bits ^ ((bits >> 63) | Long.MIN_VALUE);
                    }
                    case WIDE -> depth == 0 ? column.highWord(row) ^ Long.MIN_VALUE : column.word(row);
                    case CODES -> ranks[(int) column.word(row)];
                    case TEXT -> textWord(row, depth * TEXT_BYTES);
                };
    }

    private long textWord(int row, int offset) {
        int remaining = Math.min(column.textLength(row) - offset, TEXT_BYTES + 1);
        long bytes = Words.head(Memory.getLong(column.textAddress(row) + offset), Math.min(remaining, TEXT_BYTES));
        return Long.reverseBytes(bytes) | remaining;
    }

    /// Whether rows that share this word, and all before it, may still differ in this key.
    boolean continuesAfter(long word, int depth) {
        if (depth == NULL_DEPTH) {
            return word != nullWord;
        }
        return form == Form.WIDE ? depth == 0 : form == Form.TEXT && ((word ^ flip) & 0xFF) > TEXT_BYTES;
    }
}
