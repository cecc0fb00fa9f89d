package dev.skein.storage.statistics;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Field;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.storage.Chunk;
import dev.skein.storage.RowBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/// The same rows of every column: one at random from each of equal stretches of a few blocks, which are themselves
/// evenly spaced, so that neither order nor periods in the data skew it. Its vectors never change. Thread-safe.
final class Sample implements Batch {
    private static final int BLOCKS = 8;
    private static final int LONGEST_TEXT = 512;

    private final List<Field> columns;
    private final Supplier<MemoryAccount> accounts;
    private final List<RowBlock> chosen;
    private final long chosenRows;
    private final Map<Integer, Vector> vectors = new ConcurrentHashMap<>();

    Sample(List<Field> columns, List<RowBlock> blocks, long tableRows, Supplier<MemoryAccount> accounts) {
        this.columns = columns;
        this.accounts = accounts;
        this.chosen = choose(blocks, tableRows, BLOCKS);
        this.chosenRows = chosen.stream().mapToLong(RowBlock::rowCount).sum();
    }

    /// The blocks that hold evenly spaced rows: `wanted` full ones, or up to eight times as many small ones.
    static List<RowBlock> choose(List<RowBlock> blocks, long rows, int wanted) {
        int count = wanted * Math.clamp((long) RowBlock.MAX_ROWS * blocks.size() / Math.max(1, rows), 1, 8);
        if (blocks.size() <= count) {
            return blocks;
        }
        List<RowBlock> chosen = new ArrayList<>();
        long end = 0;
        long reached = 0;
        for (RowBlock block : blocks) {
            end += block.rowCount();
            long marks = (end * count + rows / 2) / rows;
            if (marks > reached) {
                chosen.add(block);
                reached = marks;
            }
        }
        return chosen;
    }

    @Override
    public int rowCount() {
        return (int) Math.min(MAX_ROWS, chosenRows);
    }

    @Override
    public Vector column(int column) {
        return vectors.computeIfAbsent(column, this::read);
    }

    private Vector read(int column) {
        long[] positions = positions();
        List<Value> values = new ArrayList<>();
        VectorBuffer buffer = new VectorBuffer();
        int[] rows = new int[positions.length];
        long first = 0;
        try (MemoryAccount account = accounts.get()) {
            for (RowBlock block : chosen) {
                int count = 0;
                for (int i = values.size(); i < positions.length && positions[i] < first + block.rowCount(); i++) {
                    rows[count++] = (int) (positions[i] - first);
                }
                try (Chunk chunk = block.open(column, account)) {
                    Vector vector = chunk.gather(rows, count, buffer);
                    for (int i = 0; i < count; i++) {
                        values.add(shorten(vector.value(i)));
                    }
                }
                first += block.rowCount();
            }
        }
        return new VectorBuffer().of(columns.get(column).type().layout(), values);
    }

    private long[] positions() {
        SplittableRandom random = new SplittableRandom(chosenRows);
        long[] positions = new long[rowCount()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = random.nextLong(chosenRows * i / positions.length, chosenRows * (i + 1) / positions.length);
        }
        return positions;
    }

    /// Bounds the memory of a sample, cutting between characters.
    private static Value shorten(Value value) {
        if (!(value instanceof Value.Bytes(byte[] text)) || text.length <= LONGEST_TEXT) {
            return value;
        }
        int length = LONGEST_TEXT;
        while (length > 0 && (text[length] & 0xC0) == 0x80) {
            length--;
        }
        return new Value.Bytes(Arrays.copyOf(text, length));
    }
}
