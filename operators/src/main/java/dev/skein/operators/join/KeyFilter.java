package dev.skein.operators.join;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.spool.ColumnShape;
import java.util.function.IntFunction;

/// The values that one key has on a join's build side, for a scan on its probe side. It may let other values pass.
///
/// @param min with `max`, the bounds of the values, or NULL if they are unknown
/// @param testers makes one task's tester for a column
public record KeyFilter(boolean isEmpty, Value min, Value max, IntFunction<Tester> testers) {
    static final KeyFilter EMPTY = new KeyFilter(true, Value.NULL, Value.NULL, _ -> (_, _) -> 0);

    public interface Tester {
        /// Writes the rows that may have a match, and returns how many there are.
        int select(Batch batch, int[] rows);
    }

    static KeyFilter of(SlotBitmap bitmap, Type type, ColumnShape key) {
        Value min = type.layout() == Layout.LONG ? new Value.Int(key.min()) : Value.NULL;
        Value max = type.layout() == Layout.LONG ? new Value.Int(key.max()) : Value.NULL;
        return new KeyFilter(false, min, max, column -> {
            KeyWords words = new KeyWords(bitmap, column);
            return (batch, rows) -> bitmap.select(words.of(batch), batch.rowCount(), rows);
        });
    }
}
