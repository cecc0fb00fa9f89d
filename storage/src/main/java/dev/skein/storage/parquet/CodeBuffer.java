package dev.skein.storage.parquet;

import dev.skein.core.memory.Lanes;
import dev.skein.storage.column.Coded;
import dev.skein.storage.column.Values;
import dev.skein.storage.parquet.encoding.Buffers;
import dev.skein.storage.parquet.encoding.PageValues;
import org.jspecify.annotations.Nullable;

/// A block whose pages are all coded. Codes are unpacked, and looked up only for the rows that a query takes.
final class CodeBuffer implements ValueBuffer {
    private final Coded codes;

    CodeBuffer(DecodedDictionary dictionary, int rowCount, Buffers buffers) {
        int width = Lanes.widthFor(dictionary.size());
        long address = buffers.allocate((long) width * rowCount);
        codes = new Coded(address, width, dictionary.entries().values(), dictionary.size());
    }

    @Override
    public void decode(PageValues page, @Nullable DecodedDictionary dictionary, int row) {
        page.readCodes(codes.size(), codes.address() + (long) row * codes.width(), codes.width());
    }

    @Override
    public void spread(NullMask nulls, int row, int rows, int present) {
        nulls.spread(codes.address(), codes.width(), row, rows, present);
    }

    @Override
    public Values values() {
        return codes;
    }
}
