package dev.skein.operators.join;

import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.ColumnShape;
import java.util.function.Consumer;

/// The values of one key of a build side, for a filter alone. Any number of tasks fill it at once.
final class KeyBitmap {
    private final Type type;
    private final ColumnShape shape;
    private final int column;
    private final SlotBitmap bitmap;

    KeyBitmap(Type type, ColumnShape shape, int column, long rows, MemoryAccount account) {
        this.type = type;
        this.shape = shape;
        this.column = column;
        this.bitmap = SlotBitmap.allocate(type, shape, rows, account);
        bitmap.clear(0, bitmap.entryCount());
    }

    /// One task's way to add rows of the build side.
    Consumer<Batch> newAdder() {
        int[] columns = {column};
        KeyWords words = new KeyWords(bitmap, columns);
        long[] slots = new long[Batch.MAX_ROWS];
        return batch -> {
            words.slots(batch, columns, slots);
            bitmap.setAtomically(slots, batch.rowCount());
        };
    }

    KeyFilter filter() {
        return KeyFilter.of(bitmap, type, shape);
    }
}
