package dev.skein.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/// Builds a file of one optional column `c`, page by page, in the forms that DuckDB reads but does not write.
final class HandMadeFile {
    private final SchemaElement column;
    private final ByteArrayOutputStream pages = new ByteArrayOutputStream();
    private int rows;
    private int dataOffset = 4;

    HandMadeFile(Type physical, Consumer<SchemaElement> annotation) {
        column = new SchemaElement("c").setType(physical).setRepetition_type(FieldRepetitionType.OPTIONAL);
        annotation.accept(column);
    }

    static byte[] littleEndian(long value, int length) {
        return Arrays.copyOf(
                ByteBuffer.allocate(8)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(value)
                        .array(),
                length);
    }

    static byte[] join(List<byte[]> parts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        parts.forEach(bytes::writeBytes);
        return bytes.toByteArray();
    }

    HandMadeFile dictionary(List<byte[]> entries) {
        PageHeader header = new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(entries.size(), Encoding.PLAIN));
        add(header, plain(entries));
        dataOffset += pages.size();
        return this;
    }

    HandMadeFile plainPage(int version, List<byte @Nullable []> values) {
        return page(version, Encoding.PLAIN, values, plain(present(values)));
    }

    /// Each value is a code of one byte.
    HandMadeFile codedPage(int version, List<byte @Nullable []> codes) {
        List<byte[]> runs = new ArrayList<>(List.of(new byte[] {8}));
        present(codes).forEach(code -> runs.add(new byte[] {2, code[0]}));
        return page(version, Encoding.RLE_DICTIONARY, codes, join(runs));
    }

    HandMadeFile prefixedPage(List<byte @Nullable []> values) {
        List<Integer> prefixes = new ArrayList<>();
        List<byte[]> suffixes = new ArrayList<>();
        byte[] previous = {};
        for (byte[] value : present(values)) {
            int shared = Arrays.equals(previous, value) ? value.length : Arrays.mismatch(previous, value);
            prefixes.add(shared);
            suffixes.add(Arrays.copyOfRange(value, shared, value.length));
            previous = value;
        }
        List<Integer> lengths = suffixes.stream().map(suffix -> suffix.length).toList();
        return page(
                2, Encoding.DELTA_BYTE_ARRAY, values, join(List.of(deltas(prefixes), deltas(lengths), join(suffixes))));
    }

    Path write(Path file, Consumer<ColumnMetaData> change) {
        ColumnMetaData chunk = new ColumnMetaData(
                column.getType(),
                List.of(Encoding.PLAIN),
                List.of("c"),
                CompressionCodec.UNCOMPRESSED,
                rows,
                pages.size(),
                pages.size(),
                dataOffset);
        if (dataOffset > 4) {
            chunk.setDictionary_page_offset(4);
        }
        change.accept(chunk);
        long claimed = chunk.getNum_values();
        RowGroup group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), pages.size(), claimed);
        List<SchemaElement> schema = List.of(new SchemaElement("root").setNum_children(1), column);
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        byte[] magic = "PAR1".getBytes(US_ASCII);
        try {
            Util.writeFileMetaData(new FileMetaData(1, schema, claimed, List.of(group)), footer);
            return Files.write(
                    file,
                    join(List.of(
                            magic, pages.toByteArray(), footer.toByteArray(), littleEndian(footer.size(), 4), magic)));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private HandMadeFile page(int version, Encoding encoding, List<byte @Nullable []> values, byte[] encoded) {
        int count = values.size();
        byte[] levels = join(values.stream()
                .map(value -> new byte[] {2, (byte) (value == null ? 0 : 1)})
                .toList());
        rows += count;
        if (version == 1) {
            PageHeader header = new PageHeader()
                    .setType(PageType.DATA_PAGE)
                    .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE));
            add(header, join(List.of(littleEndian(levels.length, 4), levels, encoded)));
        } else {
            int nulls = count - present(values).size();
            PageHeader header = new PageHeader()
                    .setType(PageType.DATA_PAGE_V2)
                    .setData_page_header_v2(new DataPageHeaderV2(count, nulls, count, encoding, levels.length, 0));
            add(header, join(List.of(levels, encoded)));
        }
        return this;
    }

    private void add(PageHeader header, byte[] body) {
        CRC32 checksum = new CRC32();
        checksum.update(body);
        header.setCompressed_page_size(body.length)
                .setUncompressed_page_size(body.length)
                .setCrc((int) checksum.getValue());
        try {
            Util.writePageHeader(header, pages);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        pages.writeBytes(body);
    }

    private byte[] plain(List<byte[]> values) {
        int prefix = column.getType() == Type.BYTE_ARRAY ? 4 : 0;
        return join(values.stream()
                .map(value -> join(List.of(littleEndian(value.length, prefix), value)))
                .toList());
    }

    private static List<byte[]> present(List<byte @Nullable []> values) {
        return values.stream().filter(Objects::nonNull).toList();
    }

    /// Numbers below 64, in blocks of 128 differences of 8 bits each, above a least difference of -64.
    private static byte[] deltas(List<Integer> numbers) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int count = numbers.size();
        bytes.writeBytes(new byte[] {(byte) 0x80, 1, 1});
        for (int rest = count; rest > 0; rest >>= 7) {
            bytes.write(rest < 0x80 ? rest : rest | 0x80);
        }
        bytes.write(2 * numbers.getFirst());
        for (int first = 1; first < count; first += 128) {
            bytes.writeBytes(new byte[] {127, 8});
            for (int i = first; i < first + 128; i++) {
                bytes.write(i < count ? numbers.get(i) - numbers.get(i - 1) + 64 : 0);
            }
        }
        return bytes.toByteArray();
    }
}
