package dev.skein.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.type.Field;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.type.ValueOrder;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Reads tables in every way that a scan can, and checks what it gets.
public final class Tables {
    public static final long MEMORY = 512 << 20;

    private Tables() {}

    /// Checks every readable column against DuckDB: uncached, on its way into the cache, and from the cache.
    public static void assertReadsLikeDuckDb(Path file) {
        try (MemoryBudget budget = new MemoryBudget(MEMORY)) {
            try (Storage uncached = new Storage(budget, 0);
                    Storage cached = new Storage(budget, MEMORY);
                    MemoryAccount account = budget.account("test")) {
                List<Field> fields = uncached.open("t", List.of(file)).spec().columns();
                List<String> types = DuckDb.types(file);
                assertThat(fields).hasSameSizeAs(types);
                for (int column = 0; column < fields.size(); column++) {
                    Field field = fields.get(column);
                    if (field.unsupportedType() == null) {
                        assertThat(field.type()).hasToString(types.get(column).replace("_NS", ""));
                        List<Value> expected = DuckDb.column(file, field);
                        assertColumn(uncached.open("t", List.of(file)), column, expected, account);
                        assertColumn(cached.open("t", List.of(file)), column, expected, account);
                    }
                }
                assertThat(account.used()).isZero();
            }
            assertThat(budget.used()).isZero();
        }
    }

    public static List<Value> column(Table table, int column, MemoryAccount account) {
        List<Value> values = new ArrayList<>();
        for (RowBlock block : table.blocks()) {
            try (Chunk chunk = block.open(column, account)) {
                values.addAll(readAll(chunk, block.rowCount()));
            }
        }
        return values;
    }

    private static void assertColumn(Table table, int column, List<Value> expected, MemoryAccount account) {
        assertThat(table.rowCount()).isEqualTo(expected.size());
        Field field = table.spec().columns().get(column);
        Random random = new Random(column);
        int first = 0;
        for (RowBlock block : table.blocks()) {
            List<Value> rows = expected.subList(first, first + block.rowCount());
            assertBounds(field, block.bounds(column), rows);
            try (Chunk chunk = block.open(column, account)) {
                for (int count : new int[] {0, 1, 7, Batch.MAX_ROWS}) {
                    int[] wanted = random.ints(count, 0, rows.size()).toArray();
                    assertSame(
                            field,
                            values(chunk.gather(wanted, count, new VectorBuffer()), count),
                            Arrays.stream(wanted).mapToObj(rows::get).toList());
                }
            }
            for (int round = 0; round < 6 && field.type().layout() == Layout.LONG; round++) {
                try (Chunk chunk = block.open(column, account)) {
                    assertRange(field, chunk, rows, random);
                    assertRange(field, chunk, rows, random);
                }
            }
            try (Chunk chunk = block.open(column, account)) {
                assertSame(field, readAll(chunk, rows.size()), rows);
            }
            first += block.rowCount();
        }
    }

    private static void assertRange(Field field, Chunk chunk, List<Value> rows, Random random) {
        long min = random.nextInt(5) == 0 ? Long.MIN_VALUE : nearAValue(rows, random);
        long max = random.nextInt(5) == 0 ? Long.MAX_VALUE : nearAValue(rows, random);
        IntPredicate matches = row -> rows.get(row) instanceof Value.Int(long value) && value >= min && value <= max;
        int start = random.nextInt(rows.size());
        int count = Math.min(rows.size() - start, random.nextInt(Batch.MAX_ROWS + 1));
        int[] selected = new int[count];
        int found = chunk.selectRange(min, max, start, count, selected);
        assertThat(Arrays.copyOf(selected, found))
                .as(field.name())
                .isEqualTo(IntStream.range(start, start + count).filter(matches).toArray());
        int[] some = random.ints(300, 0, rows.size()).sorted().toArray();
        int[] survivors = Arrays.stream(some).filter(matches).toArray();
        assertThat(Arrays.copyOf(some, chunk.refineRange(min, max, some, some.length)))
                .as(field.name())
                .isEqualTo(survivors);
    }

    private static long nearAValue(List<Value> rows, Random random) {
        return rows.get(random.nextInt(rows.size())) instanceof Value.Int(long value)
                ? value + random.nextInt(-1, 2)
                : 0;
    }

    private static void assertBounds(Field field, RowBlock.Bounds bounds, List<Value> rows) {
        for (Value value : rows) {
            boolean admitted = value.isNull()
                    ? bounds.mayHaveNulls()
                    : bounds.mayHaveValues()
                            && (field.type().equals(Type.INTERVAL)
                                    || (inOrder(bounds.min(), value) && inOrder(value, bounds.max())));
            if (!admitted) {
                throw new AssertionError(field.name() + ": " + bounds + " exclude " + value);
            }
        }
    }

    private static boolean inOrder(Value left, Value right) {
        return left.isNull() || right.isNull() || ValueOrder.compare(left, right) <= 0;
    }

    private static void assertSame(Field field, List<Value> actual, List<Value> expected) {
        assertThat(actual.size()).isEqualTo(expected.size());
        for (int row = 0; row < actual.size(); row++) {
            if (!actual.get(row).equals(expected.get(row))) {
                assertThat(actual.get(row)).as("%s, row %d", field.name(), row).isEqualTo(expected.get(row));
            }
        }
    }

    private static List<Value> readAll(Chunk chunk, int rowCount) {
        List<Value> values = new ArrayList<>();
        VectorBuffer buffer = new VectorBuffer();
        for (int start = 0; start < rowCount; start += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, rowCount - start);
            values.addAll(values(chunk.read(start, count, buffer), count));
        }
        return values;
    }

    private static List<Value> values(Vector vector, int count) {
        List<Value> values = IntStream.range(0, count).mapToObj(vector::value).toList();
        if (vector instanceof LongVector longs) {
            for (Value value : values) {
                if (value instanceof Value.Int(long number) && (number < longs.min() || number > longs.max())) {
                    throw new AssertionError("A vector's bounds exclude " + number);
                }
            }
        }
        return values;
    }
}
