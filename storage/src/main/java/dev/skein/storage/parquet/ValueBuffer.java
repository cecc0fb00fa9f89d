package dev.skein.storage.parquet;

import dev.skein.storage.column.Values;
import dev.skein.storage.parquet.encoding.PageValues;
import org.jspecify.annotations.Nullable;

/// The arrays into which a block's pages are decoded, in any order.
sealed interface ValueBuffer permits CodeBuffer, NumberBuffer, TextBuffer {
    /// Puts a page's values side by side from `row` on. `dictionary` is given if they are coded.
    void decode(PageValues page, @Nullable DecodedDictionary dictionary, int row);

    /// Moves the `present` values from `row` on to where they belong among `rows` rows with NULLs.
    void spread(NullMask nulls, int row, int rows, int present);

    /// The rows that have been decoded so far.
    Values values();
}
