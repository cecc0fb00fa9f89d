package dev.skein.operators.join;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Hashes;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.VectorBuffer;
import java.util.Arrays;

/// Turns one task's key columns into the words that a [SlotBitmap] is indexed by.
final class KeyWords {
    private final SlotBitmap bitmap;
    private final int[] columns;
    private final Hashes hashes = new Hashes();
    private final VectorBuffer buffer = new VectorBuffer();

    KeyWords(SlotBitmap bitmap, int... columns) {
        this.bitmap = bitmap;
        this.columns = columns;
    }

    /// Arbitrary at a NULL key if the bitmap is exact.
    LongVector of(Batch batch) {
        if (bitmap.exact()) {
            return (LongVector) batch.column(columns[0]);
        }
        int count = batch.rowCount();
        LongVector words = buffer.longs(count);
        Arrays.fill(words.values(), 0, count, 0);
        for (int column : columns) {
            hashes.add(batch.column(column), count, words.values());
        }
        return words;
    }

    /// The slots of build rows. A row with NULL in one of the `strictColumns` matches nothing, and is set aside.
    void slots(Batch batch, int[] strictColumns, long[] slots) {
        int count = batch.rowCount();
        long[] words = of(batch).values();
        for (int i = 0; i < count; i++) {
            slots[i] = bitmap.slotOf(words[i]);
        }
        for (int column : strictColumns) {
            boolean[] nulls = batch.column(column).nulls();
            for (int i = 0; nulls != null && i < count; i++) {
                slots[i] = nulls[i] ? bitmap.nullSlot() : slots[i];
            }
        }
    }
}
