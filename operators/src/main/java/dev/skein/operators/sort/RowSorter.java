package dev.skein.operators.sort;

import dev.skein.core.Cancellation;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.exchange.spool.Page;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/// Sorts lists of a page's rows for one task. Rows with equal keys keep their order.
public final class RowSorter {
    private static final int INSERTION_ROWS = 24;
    private static final int DIGIT_BITS = 8;

    /// Rows that are equal in everything before the word `depth` of the key `key`.
    private record Tie(int start, int end, int key, int depth) {}

    private final KeyOrder[] keys;
    /// How many leading keys fit in one word together, and are sorted in one go.
    private final int packedKeys;

    private final Cancellation cancellation;
    private final int[][] countsByLevel = new int[64 / DIGIT_BITS + 1][];
    private long[] words = {};
    private long[] spareWords = {};
    private int[] spareRows = {};

    public RowSorter(Page page, List<SortKey> sortKeys, Cancellation cancellation) {
        this.keys = sortKeys.stream()
                .map(key -> new KeyOrder(page.column(key.column()), key))
                .toArray(KeyOrder[]::new);
        this.cancellation = cancellation;
        int count = 0;
        for (int bits = 0; count < keys.length && bits + keys[count].narrowBits() < Long.SIZE; count++) {
            bits += keys[count].narrowBits();
        }
        this.packedKeys = count;
    }

    /// Puts the first `needed` of `count` rows in their final order.
    public void sort(int[] rows, int count, long needed) {
        if (words.length < count) {
            words = new long[count];
            spareWords = new long[count];
            spareRows = new int[count];
        }
        Deque<Tie> ties = new ArrayDeque<>();
        if (packedKeys > 1) {
            pack(rows, count);
            sortWords(rows, 0, count, 0);
            // As after the last word of the last of those keys.
            findTies(new Tie(0, count, packedKeys - 1, 0), needed, ties);
        } else if (keys.length > 0) {
            ties.push(new Tie(0, count, 0, keys[0].firstDepth()));
        }
        while (!ties.isEmpty()) {
            cancellation.check();
            Tie tie = ties.pop();
            load(rows, tie);
            sortWords(rows, tie.start, tie.end, 0);
            findTies(tie, needed, ties);
        }
    }

    private void pack(int[] rows, int count) {
        Arrays.fill(words, 0, count, 0);
        for (int key = 0; key < packedKeys; key++) {
            int bits = keys[key].narrowBits();
            for (int i = 0; i < count; i++) {
                words[i] = (words[i] << bits) | keys[key].narrowWord(rows[i]);
            }
        }
    }

    private void load(int[] rows, Tie tie) {
        KeyOrder key = keys[tie.key];
        for (int i = tie.start; i < tie.end; i++) {
            words[i] = key.word(rows[i], tie.depth);
        }
    }

    private void findTies(Tie sorted, long needed, Deque<Tie> ties) {
        for (int start = sorted.start, end; start < sorted.end && start < needed; start = end) {
            end = start + 1;
            while (end < sorted.end && words[end] == words[start]) {
                end++;
            }
            if (end - start == 1) {
                continue;
            }
            if (keys[sorted.key].continuesAfter(words[start], sorted.depth)) {
                ties.push(new Tie(start, end, sorted.key, sorted.depth + 1));
            } else if (sorted.key + 1 < keys.length) {
                ties.push(new Tie(start, end, sorted.key + 1, keys[sorted.key + 1].firstDepth()));
            }
        }
    }

    /// A radix sort from the highest bit in which the words' distances from the least of them differ.
    private void sortWords(int[] rows, int start, int end, int level) {
        if (end - start <= INSERTION_ROWS) {
            insertionSort(rows, start, end);
            return;
        }
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = start; i < end; i++) {
            least = Math.min(least, words[i] ^ Long.MIN_VALUE);
            greatest = Math.max(greatest, words[i] ^ Long.MIN_VALUE);
        }
        if (least == greatest) {
            return;
        }
        int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(greatest - least) - DIGIT_BITS);
        int[] ends = distribute(rows, start, end, least ^ Long.MIN_VALUE, shift, level);
        for (int digit = 0, from = start; shift > 0 && from < end; from = ends[digit++]) {
            if (ends[digit] - from > 1) {
                sortWords(rows, from, ends[digit], level + 1);
            }
        }
    }

    /// Orders a range by one digit, and returns where each digit's rows end.
    private int[] distribute(int[] rows, int start, int end, long base, int shift, int level) {
        if (countsByLevel[level] == null) {
            countsByLevel[level] = new int[1 << DIGIT_BITS];
        }
        int[] cursors = countsByLevel[level];
        Arrays.fill(cursors, 0);
        for (int i = start; i < end; i++) {
            cursors[(int) ((words[i] - base) >>> shift)]++;
        }
        for (int digit = 0, next = start; digit < cursors.length; digit++) {
            int count = cursors[digit];
            cursors[digit] = next;
            next += count;
        }
        for (int i = start; i < end; i++) {
            int place = cursors[(int) ((words[i] - base) >>> shift)]++;
            spareWords[place] = words[i];
            spareRows[place] = rows[i];
        }
        System.arraycopy(spareWords, start, words, start, end - start);
        System.arraycopy(spareRows, start, rows, start, end - start);
        return cursors;
    }

    private void insertionSort(int[] rows, int start, int end) {
        for (int i = start + 1; i < end; i++) {
            long word = words[i];
            int row = rows[i];
            int place = i;
            for (; place > start && Long.compareUnsigned(words[place - 1], word) > 0; place--) {
                words[place] = words[place - 1];
                rows[place] = rows[place - 1];
            }
            words[place] = word;
            rows[place] = row;
        }
    }

    long firstWord(int row) {
        return keys.length == 0 ? 0 : keys[0].word(row, keys[0].firstDepth());
    }

    /// The order that [#sort] gives to rows that start in ascending order.
    int compare(int left, int right) {
        for (KeyOrder key : keys) {
            int order = compare(key, left, right);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left, right);
    }

    /// How many leading keys two rows have equal.
    int equalKeys(int left, int right) {
        int equal = 0;
        while (equal < keys.length && compare(keys[equal], left, right) == 0) {
            equal++;
        }
        return equal;
    }

    private static int compare(KeyOrder key, int left, int right) {
        for (int depth = key.firstDepth(); ; depth++) {
            long word = key.word(left, depth);
            int order = Long.compareUnsigned(word, key.word(right, depth));
            if (order != 0 || !key.continuesAfter(word, depth)) {
                return order;
            }
        }
    }
}
