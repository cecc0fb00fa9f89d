package dev.skein.coordinator;

import dev.skein.core.type.Field;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.worker.Execution;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/// What a statement answers: its columns, the next batch or null, and how to free what it holds.
record Rows(List<Field> columns, Supplier<@Nullable Batch> next, Runnable release) {
    /// The answer of a statement such as SET.
    static final Rows NONE = new Rows(List.of(), () -> null, () -> {});

    static Rows of(List<Field> columns, Execution execution, Query query) {
        return new Rows(columns, execution::next, () -> {
            query.addShuffled(execution.reports());
            execution.close();
        });
    }

    /// Rows of VARCHAR that the coordinator knows by itself.
    static Rows ofText(List<String> names, List<List<Value>> rows) {
        Iterator<List<List<Value>>> pages =
                rows.stream().gather(Gatherers.windowFixed(Batch.MAX_ROWS)).iterator();
        return new Rows(textColumns(names), () -> pages.hasNext() ? batch(pages.next(), names.size()) : null, () -> {});
    }

    /// How many rows a statement has stored.
    static Rows ofCount(long count) {
        Vector value = new VectorBuffer().of(Layout.LONG, List.of(new Value.Int(count)));
        Iterator<Batch> row = List.of(Batch.of(1, value)).iterator();
        return new Rows(List.of(new Field("Count", Type.BIGINT)), () -> row.hasNext() ? row.next() : null, () -> {});
    }

    static List<Field> textColumns(List<String> names) {
        return names.stream().map(name -> new Field(name, Type.VARCHAR)).toList();
    }

    static Rows ofLines(String name, List<String> lines) {
        return ofText(
                List.of(name),
                lines.stream().map(line -> List.of(Value.text(line))).toList());
    }

    /// Runs to the end without looking at the rows.
    void drain() {
        try {
            skip(next);
        } finally {
            release.run();
        }
    }

    static void skip(Supplier<@Nullable Batch> batches) {
        Batch batch;
        do {
            batch = batches.get();
        } while (batch != null);
    }

    private static Batch batch(List<List<Value>> rows, int width) {
        Vector[] vectors = new Vector[width];
        for (int i = 0; i < width; i++) {
            int column = i;
            vectors[i] = new VectorBuffer()
                    .of(Layout.BYTES, rows.stream().map(row -> row.get(column)).toList());
        }
        return Batch.of(rows.size(), vectors);
    }
}
