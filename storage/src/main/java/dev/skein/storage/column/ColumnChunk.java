package dev.skein.storage.column;

import dev.skein.core.memory.Memory;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.storage.Chunk;

/// A chunk over a [Column]: it adds the NULLs to what the column's values answer.
public final class ColumnChunk implements Chunk {
    /// Where the column comes from. Only the rows that have been asked for need be valid in what it returns.
    public interface Source extends AutoCloseable {
        Column range(int start, int count);

        Column rows(int[] rows, int count);

        @Override
        void close();
    }

    private final Source source;
    private final Scratch scratch = Scratch.borrow();
    private boolean closed;

    public ColumnChunk(Source source) {
        this.source = source;
    }

    @Override
    public Vector read(int start, int count, VectorBuffer into) {
        Column column = source.range(start, count);
        Vector vector = column.values().read(start, count, into, scratch);
        if (column.hasNulls()) {
            readNulls(column.present() + start, count, vector.createNulls(count));
        }
        return vector;
    }

    @Override
    public Vector gather(int[] rows, int count, VectorBuffer into) {
        Column column = source.rows(rows, count);
        Vector vector = column.values().gather(rows, count, into, scratch);
        if (column.hasNulls()) {
            gatherNulls(column.present(), rows, count, vector.createNulls(count));
        }
        return vector;
    }

    @Override
    public int selectRange(long min, long max, int start, int count, int[] selected) {
        if (min > max) {
            return 0;
        }
        Column column = source.range(start, count);
        int found = column.values().selectRange(min, max, start, count, selected, scratch);
        return column.hasNulls() ? dropNulls(column.present(), selected, found) : found;
    }

    @Override
    public int refineRange(long min, long max, int[] rows, int count) {
        if (min > max) {
            return 0;
        }
        Column column = source.rows(rows, count);
        int found = column.values().refineRange(min, max, rows, count, scratch);
        return column.hasNulls() ? dropNulls(column.present(), rows, found) : found;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            scratch.close();
            source.close();
        }
    }

    private static void readNulls(long present, int count, boolean[] nulls) {
        for (int i = 0; i < count; i++) {
            nulls[i] = Memory.getByte(present + i) == 0;
        }
    }

    private static void gatherNulls(long present, int[] rows, int count, boolean[] nulls) {
        for (int i = 0; i < count; i++) {
            nulls[i] = Memory.getByte(present + rows[i]) == 0;
        }
    }

    private static int dropNulls(long present, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += Memory.getByte(present + row);
        }
        return kept;
    }
}
