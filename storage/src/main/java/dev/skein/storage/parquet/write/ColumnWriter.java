package dev.skein.storage.parquet.write;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/// Collects one column of a row group, and writes it as one data page, after a dictionary if that pays.
final class ColumnWriter {
    private final Field field;
    private final SchemaElement element;
    private final PlainValues values;
    private final VectorBuffer buffer = new VectorBuffer();
    private int[] levels = {};
    private int rows;

    ColumnWriter(Field field) {
        this.field = field;
        this.element = SchemaElements.of(field);
        this.values = new PlainValues(field.type(), Objects.requireNonNull(element.getType()));
    }

    SchemaElement element() {
        return element;
    }

    long bufferedBytes() {
        return values.bytes().size() + 8L * rows;
    }

    void add(Vector column, int count) {
        Vector vector = switch (field.type().layout()) {
            case BYTES -> buffer.asBytes(column, count);
            case WIDE -> buffer.asWide(column, count);
            case LONG, DOUBLE -> column;
        };
        if (rows + count > levels.length) {
            levels = Arrays.copyOf(levels, 2 * (rows + count));
        }
        for (int row = 0; row < count; row++) {
            levels[rows++] = vector.isNull(row) ? 0 : 1;
            if (!vector.isNull(row)) {
                values.add(vector, row);
            }
        }
    }

    /// Writes what has been collected, and starts again.
    ColumnMetaData flush(PendingFile file) throws IOException {
        long start = file.size();
        boolean isBoolean = field.type().equals(Type.BOOLEAN);
        DictionaryEncoder dictionary = isBoolean ? null : DictionaryEncoder.encode(values);
        Encoding encoding = dictionary == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
        ColumnMetaData metadata = new ColumnMetaData()
                .setType(element.getType())
                .setPath_in_schema(List.of(field.name()))
                .setEncodings(List.copyOf(EnumSet.of(Encoding.RLE, Encoding.PLAIN, encoding)))
                .setCodec(CompressionCodec.SNAPPY)
                .setNum_values(rows)
                .setStatistics(ChunkStatistics.of(field.type(), values, rows));
        ByteSink page = levelBytes();
        long uncompressed = 0;
        if (dictionary != null) {
            PageHeader header = new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN));
            metadata.setDictionary_page_offset(start);
            uncompressed = writePage(file, header, dictionary.entries());
            dictionary.writeCodes(page);
        } else if (isBoolean) {
            int[] flags = new int[values.count()];
            Arrays.setAll(flags, i -> values.bytes().array()[i]);
            page.putPacked(flags, 0, flags.length, 1);
        } else {
            page.put(values.bytes());
        }
        metadata.setData_page_offset(file.size());
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE));
        uncompressed += writePage(file, header, page);
        metadata.setTotal_uncompressed_size(uncompressed).setTotal_compressed_size(file.size() - start);
        values.clear();
        rows = 0;
        return metadata;
    }

    private ByteSink levelBytes() {
        ByteSink runs = new ByteSink();
        runs.putHybrid(levels, rows, 1);
        ByteSink page = new ByteSink();
        page.put(runs.size(), Integer.BYTES);
        page.put(runs);
        return page;
    }

    /// Returns the bytes that the page and its header would take uncompressed.
    private static long writePage(PendingFile file, PageHeader header, ByteSink body) throws IOException {
        SnappyCompressor compressor = SnappyCompressor.create();
        byte[] compressed = new byte[compressor.maxCompressedLength(body.size())];
        int length = compressor.compress(body.array(), 0, body.size(), compressed, 0, compressed.length);
        CRC32 checksum = new CRC32();
        checksum.update(compressed, 0, length);
        header.setUncompressed_page_size(body.size())
                .setCompressed_page_size(length)
                .setCrc((int) checksum.getValue());
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        Util.writePageHeader(header, encoded);
        file.write(encoded.toByteArray(), encoded.size());
        file.write(compressed, length);
        return (long) encoded.size() + body.size();
    }
}
