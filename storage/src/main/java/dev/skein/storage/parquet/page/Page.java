package dev.skein.storage.parquet.page;

import static dev.skein.storage.parquet.encoding.FormatException.require;
import static dev.skein.storage.parquet.encoding.FormatException.required;

import java.util.OptionalInt;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;

/// A page's checked header. `position` is that of its body, and `count` its rows or dictionary entries.
public record Page(
        long position,
        int storedSize,
        int size,
        OptionalInt checksum,
        int firstRow,
        int count,
        Encoding encoding,
        Levels levels) {

    /// How a page's levels precede its values.
    public sealed interface Levels {}

    /// Version 1, and dictionaries: any levels are compressed with the values, and tell their own length.
    public record Inline(Encoding encoding) implements Levels {}

    /// Version 2: the levels are never compressed, and the values need not be.
    public record Separate(int repetitionBytes, int definitionBytes, boolean compressed) implements Levels {}

    public int endRow() {
        return firstRow + count;
    }

    static Page of(PageHeader header, long position, int firstRow) {
        int count;
        Encoding encoding;
        Levels levels;
        switch (required(header.getType())) {
            case DATA_PAGE -> {
                DataPageHeader data = required(header.getData_page_header());
                count = data.getNum_values();
                encoding = required(data.getEncoding());
                levels = new Inline(required(data.getDefinition_level_encoding()));
            }
            case DATA_PAGE_V2 -> {
                DataPageHeaderV2 data = required(header.getData_page_header_v2());
                count = data.getNum_values();
                encoding = required(data.getEncoding());
                levels = separateLevels(header, data);
            }
            default -> {
                count = required(header.getDictionary_page_header()).getNum_values();
                encoding = Encoding.PLAIN;
                levels = new Inline(Encoding.RLE);
            }
        }
        require(count >= 0 && header.getUncompressed_page_size() >= 0, PageDirectory.DAMAGED);
        OptionalInt checksum = header.isSetCrc() ? OptionalInt.of(header.getCrc()) : OptionalInt.empty();
        int size = header.getUncompressed_page_size();
        return new Page(position, header.getCompressed_page_size(), size, checksum, firstRow, count, encoding, levels);
    }

    private static Levels separateLevels(PageHeader header, DataPageHeaderV2 data) {
        int repetition = data.getRepetition_levels_byte_length();
        int definition = data.getDefinition_levels_byte_length();
        int room = Math.min(header.getCompressed_page_size(), header.getUncompressed_page_size());
        require(repetition >= 0 && definition >= 0 && (long) repetition + definition <= room, PageDirectory.DAMAGED);
        return new Separate(repetition, definition, data.isIs_compressed());
    }
}
