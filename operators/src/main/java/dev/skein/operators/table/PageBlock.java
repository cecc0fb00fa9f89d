package dev.skein.operators.table;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Value;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Rows;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.ColumnShape;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.StoredColumn;
import dev.skein.storage.Chunk;
import dev.skein.storage.RowBlock;
import dev.skein.storage.RowBlock.Bounds;

/// A block of a [MemoryTable]: one page, which the versions that include it share.
record PageBlock(Page page, long identity) implements RowBlock {
    @Override
    public int rowCount() {
        return page.rowCount();
    }

    @Override
    public Bounds bounds(int column) {
        ColumnShape shape = page.column(column).shape();
        return shape.form() == ColumnShape.Form.LONGS
                ? new Bounds(new Value.Int(shape.min()), new Value.Int(shape.max()), shape.nullable(), true)
                : new Bounds(Value.NULL, Value.NULL, shape.nullable(), true);
    }

    @Override
    public Chunk open(int column, MemoryAccount account) {
        return new PageChunk(page.column(column), new VectorBuffer());
    }

    private record PageChunk(StoredColumn column, VectorBuffer scratch) implements Chunk {
        @Override
        public Vector read(int start, int count, VectorBuffer into) {
            return column.read(null, start, count, into);
        }

        @Override
        public Vector gather(int[] rows, int count, VectorBuffer into) {
            return column.read(rows, 0, count, into);
        }

        @Override
        public int selectRange(long min, long max, int start, int count, int[] selected) {
            Rows.sequence(start, count, selected);
            return keep(read(start, count, scratch), min, max, selected, count);
        }

        @Override
        public int refineRange(long min, long max, int[] rows, int count) {
            return keep(gather(rows, count, scratch), min, max, rows, count);
        }

        private static int keep(Vector vector, long min, long max, int[] rows, int count) {
            long[] values = ((LongVector) vector).values();
            int kept = 0;
            for (int i = 0; i < count; i++) {
                rows[kept] = rows[i];
                kept += values[i] >= min && values[i] <= max && !vector.isNull(i) ? 1 : 0;
            }
            return kept;
        }

        @Override
        public void close() {}
    }
}
