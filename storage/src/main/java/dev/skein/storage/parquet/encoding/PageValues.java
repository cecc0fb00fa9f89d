package dev.skein.storage.parquet.encoding;

import org.apache.parquet.format.Encoding;

/// The part of a page that a block wants: `count` non-NULL values after the first `skip`. Memory that decoding them
/// needs comes from `buffers`, which also hold the page.
public record PageValues(Encoding encoding, Cursor input, int skip, int count, Buffers buffers) {
    /// Writes the values' dictionary codes as lanes of `width` bytes.
    public void readCodes(int dictionarySize, long target, int width) {
        if (count > 0) {
            HybridDecoder codes = new HybridDecoder(input, input.readByte(), dictionarySize);
            codes.skip(skip);
            codes.read(target, width, count);
        }
    }

    public boolean isCoded() {
        return isCoded(encoding);
    }

    public static boolean isCoded(Encoding encoding) {
        return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    }

    FormatException wrongEncoding() {
        return new FormatException("the encoding " + encoding + " does not apply to its type");
    }
}
