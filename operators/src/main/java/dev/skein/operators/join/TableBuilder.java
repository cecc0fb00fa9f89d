package dev.skein.operators.join;

import dev.skein.core.memory.Block;
import dev.skein.core.memory.Memory;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.PackedLongs;
import dev.skein.core.plan.PlanNode.JoinKey;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.ColumnShape;
import dev.skein.exchange.spool.Concatenation;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.PageBatch;
import dev.skein.exchange.spool.Spool;
import dev.skein.operators.Step;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Builds a [JoinTable] in three parallel steps without locks: count the rows of each radix partition of the slots,
/// move the rows there, and sort each partition, which fits the CPU's cache, by slot.
final class TableBuilder {
    private static final int PARTITION_ROWS = 1 << 15;
    private static final int MAX_PARTITIONS = 1024;
    private static final int MIN_UNIT_PAGES = 8;
    private static final int MAX_UNITS = 1024;

    private final MemoryAccount account;
    private final List<JoinKey> keys;
    private final List<Type> types;
    private final Concatenation rows;
    private final int rowCount;
    private final SlotBitmap bitmap;
    private final int[] strictColumns;
    private final int partitionShift;
    private final int[] partitionStarts;
    private final int unitPages;
    /// By unit and partition: first the number of rows, then where the next one goes.
    private final int[][] cursors;

    private final Block slotMemory;
    private final PackedLongs arrivalSlots;
    private final PackedLongs partitionedSlots;
    private final long offsets;
    private volatile boolean unique = true;

    /// The spool holds at least one row.
    TableBuilder(Spool spool, List<JoinKey> keys, MemoryAccount account) {
        this.account = account;
        this.keys = keys;
        this.types = spool.types();
        this.rows = new Concatenation(spool.takeAll(), account);
        this.rowCount = rows.target().rowCount();
        this.strictColumns = IntStream.range(0, keys.size())
                .filter(this::isStrict)
                .map(key -> keys.get(key).buildColumn())
                .toArray();
        this.bitmap = keys.size() == 1 && isStrict(0)
                ? SlotBitmap.allocate(types.get(keys.getFirst().buildColumn()), shape(0), rowCount, account)
                : SlotBitmap.allocateHashed(keys.isEmpty() ? 1 : rowCount, account);

        long slotsPerPartition = bitmap.nullSlot() / Math.clamp(rowCount / PARTITION_ROWS, 1, MAX_PARTITIONS);
        this.partitionShift = Math.max(SlotBitmap.ENTRY_SHIFT, 64 - Long.numberOfLeadingZeros(slotsPerPartition));
        this.partitionStarts = new int[(int) (bitmap.nullSlot() >>> partitionShift) + 2];
        this.unitPages = Math.max(MIN_UNIT_PAGES, Math.ceilDiv(rows.pages().size(), MAX_UNITS));
        this.cursors = new int[Math.ceilDiv(rows.pages().size(), unitPages)][partitionCount()];

        long slotBytes = (long) rowCount * PackedLongs.widthOf(0, bitmap.nullSlot());
        this.slotMemory = account.allocate(2 * slotBytes);
        this.arrivalSlots = PackedLongs.at(slotMemory.address(), 0, bitmap.nullSlot());
        this.partitionedSlots = PackedLongs.at(slotMemory.address() + slotBytes, 0, bitmap.nullSlot());
        this.offsets = account.allocate(4L * rowCount + 4).address();
        Memory.putInt(offsets + 4L * rowCount, rowCount);
    }

    /// Whether a NULL in this key matches no build row.
    private boolean isStrict(int key) {
        return !keys.get(key).nullsMatch() || !shape(key).nullable();
    }

    private ColumnShape shape(int key) {
        return rows.target().column(keys.get(key).buildColumn()).shape();
    }

    private int partitionCount() {
        return partitionStarts.length - 1;
    }

    Step count() {
        int[] columns = keys.stream().mapToInt(JoinKey::buildColumn).toArray();
        return new Step(cursors.length, () -> {
            KeyWords words = new KeyWords(bitmap, columns);
            PageBatch batch = new PageBatch();
            long[] slots = new long[Batch.MAX_ROWS];
            return unit -> {
                for (int page = unit * unitPages; page < endPage(unit); page++) {
                    words.slots(batch.all(rows.pages().get(page)), strictColumns, slots);
                    arrivalSlots.write(rows.firstRow(page), batch.rowCount(), slots);
                    tally(slots, batch.rowCount(), cursors[unit]);
                }
            };
        });
    }

    private int endPage(int unit) {
        return Math.min(rows.pages().size(), (unit + 1) * unitPages);
    }

    private void tally(long[] slots, int count, int[] counts) {
        if (inOnePartition(slots, count)) {
            counts[(int) (slots[0] >>> partitionShift)] += count;
            return;
        }
        for (int i = 0; i < count; i++) {
            counts[(int) (slots[i] >>> partitionShift)]++;
        }
    }

    /// True for small tables, and for most pages of sorted keys.
    private boolean inOnePartition(long[] slots, int count) {
        long differences = 0;
        for (int i = 0; i < count; i++) {
            differences |= slots[i] ^ slots[0];
        }
        return differences >>> partitionShift == 0;
    }

    Step move() {
        int next = 0;
        for (int partition = 0; partition < partitionCount(); partition++) {
            for (int[] unit : cursors) {
                int count = unit[partition];
                unit[partition] = next;
                next += count;
            }
            partitionStarts[partition + 1] = next;
        }
        return new Step(cursors.length, () -> {
            VectorBuffer[] scratch = VectorBuffer.array(2);
            long[] slots = new long[Batch.MAX_ROWS];
            int[] places = new int[Batch.MAX_ROWS];
            return unit -> {
                for (int page = unit * unitPages; page < endPage(unit); page++) {
                    move(page, cursors[unit], slots, places, scratch);
                }
            };
        });
    }

    private void move(int page, int[] next, long[] slots, int[] places, VectorBuffer[] scratch) {
        int count = rows.pages().get(page).rowCount();
        arrivalSlots.read(rows.firstRow(page), count, slots);
        if (inOnePartition(slots, count)) {
            int partition = (int) (slots[0] >>> partitionShift);
            partitionedSlots.write(next[partition], count, slots);
            rows.move(page, null, next[partition], scratch);
            next[partition] += count;
            return;
        }
        for (int i = 0; i < count; i++) {
            places[i] = next[(int) (slots[i] >>> partitionShift)]++;
        }
        partitionedSlots.scatter(places, count, slots);
        rows.move(page, places, 0, scratch);
    }

    Step sort() {
        return new Step(partitionCount(), () -> {
            PartitionSorter sorter = new PartitionSorter(rows.target(), bitmap, partitionedSlots, offsets, account);
            return partition -> {
                int entryShift = partitionShift - SlotBitmap.ENTRY_SHIFT;
                long firstEntry = (long) partition << entryShift;
                long endEntry = Math.min(bitmap.entryCount(), (partition + 1L) << entryShift);
                if (!sorter.sort(firstEntry, endEntry, partitionStarts[partition], partitionStarts[partition + 1])) {
                    unique = false;
                }
            };
        });
    }

    JoinTable finish(boolean withMarks) {
        slotMemory.close();
        Page page = rows.target();
        long marks = withMarks ? account.allocateZeroed(rowCount).address() : 0;
        return new JoinTable(page, bitmap, offsets, unique, marks);
    }

    /// For a join with one key. Null if that matches NULLs, which a filter does not let pass.
    @Nullable
    KeyFilter filter() {
        return isStrict(0) ? KeyFilter.of(bitmap, types.get(keys.getFirst().buildColumn()), shape(0)) : null;
    }
}
