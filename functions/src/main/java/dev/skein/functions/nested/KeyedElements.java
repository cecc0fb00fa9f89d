package dev.skein.functions.nested;

import dev.skein.core.Cancellation;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.functions.define.TextBuilder;
import java.util.Arrays;

/// The [sort keys][SortKeys] of some elements, numbered as they are added: for sorting them and finding equal ones.
final class KeyedElements {
    private final TextBuilder keys = new TextBuilder();
    private int[] ends = new int[16];
    private int[] order = {};
    private int[] spare = {};
    private int count;

    void clear() {
        keys.clear();
        count = 0;
    }

    void add(Type type, byte[] data, int start, int index) {
        SortKeys.appendElement(type, data, start, index, keys);
        if (count + 1 == ends.length) {
            ends = Arrays.copyOf(ends, 2 * ends.length);
        }
        ends[++count] = keys.length();
    }

    /// The elements' numbers in their order, where NULL is the largest. Equal ones keep their order.
    int[] sorted(boolean descending) {
        if (order.length < count) {
            order = new int[ends.length];
            spare = new int[ends.length];
        }
        for (int i = 0; i < count; i++) {
            order[i] = i;
        }
        for (int run = 1; run < count; run *= 2) {
            if (run >= Batch.MAX_ROWS) {
                Cancellation.checkCurrent();
            }
            for (int from = 0; from < count; from += 2 * run) {
                merge(from, Math.min(count, from + run), Math.min(count, from + 2 * run), descending ? -1 : 1);
            }
            int[] merged = spare;
            spare = order;
            order = merged;
        }
        return order;
    }

    /// For each element, the number of the first that equals it.
    int[] firstEquals() {
        int[] sorted = sorted(false);
        for (int i = 0; i < count; i++) {
            boolean repeats = i > 0 && compare(sorted[i - 1], sorted[i]) == 0;
            spare[sorted[i]] = repeats ? spare[sorted[i - 1]] : sorted[i];
        }
        return spare;
    }

    private void merge(int from, int middle, int to, int direction) {
        int left = from;
        int right = middle;
        for (int at = from; at < to; at++) {
            boolean takesLeft = right == to || (left < middle && direction * compare(order[left], order[right]) <= 0);
            spare[at] = takesLeft ? order[left++] : order[right++];
        }
    }

    int compare(int first, int second) {
        byte[] bytes = keys.bytes();
        return Arrays.compareUnsigned(bytes, ends[first], ends[first + 1], bytes, ends[second], ends[second + 1]);
    }
}
