package dev.skein.operators.aggregate;

import dev.skein.core.plan.Expr;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Hashes;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/// Numbers the distinct keys of a table's rows. The keys' words are packed into one long while their ranges allow it,
/// and that long indexes an array while it has few bits. Wider keys are known by a 64-bit hash, which is checked: two
/// keys that share one make the table start over with another seed.
///
/// For as long as the first key ascends and decides the others, each run of rows is a new group, and needs no look-up.
final class GroupKeys {
    private static final int ALWAYS_DIRECT_BITS = 14;
    private static final int MAX_EXPECTED_GROUPS = 1 << 18;
    private static final int DIRECT_SLOTS_PER_ROW = 64;

    private final List<Expr.Column> keys;
    private final KeyColumn[] columns;
    private final List<KeyWord> words = new ArrayList<>();
    private final List<KeyWord> varying = new ArrayList<>();
    private final int maxDirectBits;
    private final IdMap ids = new IdMap();
    private final long[] packed = new long[Batch.MAX_ROWS];
    private final int[] newRows = new int[Batch.MAX_ROWS];
    private boolean ascending = true;
    private long lastLead;
    private int size;
    private int expected;
    private int bits;
    private long seed;
    private long rowsSeen;

    GroupKeys(List<Expr.Column> keys, int maxDirectBits) {
        this.keys = keys;
        this.maxDirectBits = maxDirectBits;
        this.columns =
                keys.stream().map(key -> new KeyColumn(key.type().layout())).toArray(KeyColumn[]::new);
        for (KeyColumn column : columns) {
            words.addAll(column.words());
        }
    }

    int size() {
        return size;
    }

    boolean isDirect() {
        return !ascending && ids.isDirect();
    }

    /// Writes each row's group.
    void assign(Batch batch, int[] groups) {
        int count = batch.rowCount();
        rowsSeen += count;
        for (int key = 0; key < columns.length; key++) {
            columns[key].encode(batch.column(keys.get(key).index()), count, size());
        }
        boolean widened = false;
        for (KeyWord word : words) {
            widened |= word.takeWidened();
        }
        if (widened) {
            listVaryingWords();
        }
        if (ascending && tryRuns(count, groups)) {
            return;
        }
        if (ascending || widened || (ids.isCrowded(count) && suitsDirect())) {
            ascending = false;
            repack(size, groups);
        }
        while (!tryAssign(count, groups)) {
            seed = ThreadLocalRandom.current().nextLong();
            repack(size, groups);
        }
    }

    private boolean tryRuns(int count, int[] groups) {
        long[] lead = words.getFirst().values();
        boolean continues = size > 0 && lead[0] == lastLead;
        if ((size > 0 && lead[0] < lastLead) || !ascends(lead, count)) {
            return false;
        }
        lastLead = lead[count - 1];
        keep(numberRuns(lead, count, continues ? 0 : 1, groups));
        return agree(varying.isEmpty() || varying.getFirst() != words.getFirst() ? 0 : 1, groups, count);
    }

    private static boolean ascends(long[] values, int count) {
        int row = 1;
        while (row < count && values[row - 1] <= values[row]) {
            row++;
        }
        return row == count;
    }

    private int numberRuns(long[] values, int count, int firstIsNew, int[] groups) {
        int[] starts = newRows;
        int lastGroup = size - 1;
        int added = firstIsNew;
        starts[0] = 0;
        groups[0] = lastGroup + added;
        for (int i = 1; i < count; i++) {
            long step = values[i] - values[i - 1];
            starts[added] = i;
            added += (int) ((step | -step) >>> 63);
            groups[i] = lastGroup + added;
        }
        return added;
    }

    private boolean tryAssign(int count, int[] groups) {
        pack(false, 0, count);
        keep(ids.assign(packed, count, groups, newRows));
        return bits <= 64 || agree(0, groups, count);
    }

    /// Stores the keys of the rows that start new groups.
    private void keep(int added) {
        for (KeyWord word : varying) {
            word.store(newRows, added, size);
        }
        size += added;
    }

    private boolean agree(int firstWord, int[] groups, int count) {
        for (KeyWord word : varying.subList(firstWord, varying.size())) {
            if (!word.agrees(groups, count)) {
                return false;
            }
        }
        return true;
    }

    private boolean suitsDirect() {
        return bits <= ALWAYS_DIRECT_BITS || (bits <= maxDirectBits && 1L << bits <= DIRECT_SLOTS_PER_ROW * rowsSeen);
    }

    private void listVaryingWords() {
        varying.clear();
        bits = 0;
        for (KeyWord word : words) {
            if (word.bits() > 0) {
                varying.add(word);
                bits += word.bits();
            }
        }
    }

    /// Numbers the known groups again, in their order, after the packing has changed.
    private void repack(int groupCount, int[] scratch) {
        while (true) {
            if (suitsDirect()) {
                ids.resetDirect(bits);
            } else {
                ids.resetHashed(Math.max(groupCount, expected));
            }
            for (int start = 0; start < groupCount; start += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, groupCount - start);
                pack(true, start, count);
                ids.assign(packed, count, scratch, newRows);
            }
            if (ids.size() == groupCount) {
                return;
            }
            seed = ThreadLocalRandom.current().nextLong();
        }
    }

    private void pack(boolean stored, int start, int count) {
        if (bits == 0 || bits > 64) {
            Arrays.fill(packed, 0, count, bits == 0 ? 0 : seed);
        }
        int shift = 0;
        for (KeyWord word : varying) {
            long[] source = stored ? word.stored() : word.values();
            if (bits > 64) {
                hash(source, start, count, packed);
            } else {
                word.pack(source, start, count, shift, packed);
            }
            shift += word.bits();
        }
    }

    /// Two rounds, because one would pass a difference in the top bit on whatever the seed.
    private static void hash(long[] source, int start, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = Hashes.mix(Hashes.mix(hashes[i] ^ source[start + i]));
        }
    }

    Vector column(int key, int[] groups, int count, VectorBuffer into) {
        return columns[key].decode(groups, count, into);
    }

    long heapBytes() {
        long bytes = (ascending ? 0 : ids.heapBytes()) + 8L * varying.size() * size();
        for (KeyColumn column : columns) {
            bytes += column.textBytes();
        }
        return bytes;
    }

    /// Forgets all groups. Keys that ascended will move on, so their ranges are forgotten too; other keys are likely to
    /// come again, and as many of them.
    void clear() {
        for (KeyColumn column : columns) {
            column.clear(ascending);
        }
        listVaryingWords();
        expected = Math.min(size, MAX_EXPECTED_GROUPS);
        ascending = true;
        size = 0;
    }
}
