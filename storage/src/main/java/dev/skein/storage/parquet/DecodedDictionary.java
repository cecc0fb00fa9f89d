package dev.skein.storage.parquet;

import dev.skein.storage.parquet.encoding.PageValues;

/// A column chunk's dictionary, which has at least one entry.
record DecodedDictionary(ValueBuffer entries, int size) {
    /// The address of a page's codes, 4 bytes each, for a block in which other pages are not coded.
    long readCodes(PageValues page) {
        long codes = page.buffers().allocate(4L * page.count());
        page.readCodes(size, codes, Integer.BYTES);
        return codes;
    }
}
