package dev.skein.exchange.spool;

import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Dictionary;
import dev.skein.core.vector.StringTable;
import org.jspecify.annotations.Nullable;

/// The one dictionary of a spool's text column, for as long as the column has few distinct values. It only grows, so
/// a code means the same in every page. Thread-safe.
final class SharedDictionary {
    /// Larger dictionaries and longer plain columns cost more to merge than their codes save.
    private static final int MAX_STRINGS_AT_ONCE = 256;

    private static final int MAX_PLAIN_ROWS = 1024;
    private static final int MAX_ENTRIES = 2048;
    private static final int MAX_LENGTH = 128;

    private final StringTable strings = new StringTable();
    private @Nullable Dictionary snapshot;
    private int plainRows;
    private volatile boolean abandoned;

    /// The code of each entry, or null if the column is not worth coding.
    int @Nullable [] codesOf(Dictionary dictionary) {
        return abandoned ? null : intern(dictionary.entries(), dictionary.size(), false);
    }

    /// The code of each row, or null if the column is not worth coding.
    int @Nullable [] codesOf(BytesVector text, int count) {
        return abandoned ? null : intern(text, count, true);
    }

    private synchronized int @Nullable [] intern(BytesVector text, int count, boolean plain) {
        plainRows += plain ? count : 0;
        if (count > MAX_STRINGS_AT_ONCE || plainRows > MAX_PLAIN_ROWS || strings.size() + count > MAX_ENTRIES) {
            abandoned = true;
            return null;
        }
        int[] codes = new int[count];
        for (int i = 0; i < count; i++) {
            if (text.lengths()[i] > MAX_LENGTH) {
                abandoned = true;
                return null;
            }
            codes[i] = strings.intern(text.data(), text.starts()[i], text.lengths()[i]);
        }
        return codes;
    }

    /// Covers every code given out so far, of which there must be one.
    synchronized Dictionary snapshot() {
        if (snapshot == null || snapshot.size() < strings.size()) {
            snapshot = strings.dictionary();
        }
        return snapshot;
    }
}
