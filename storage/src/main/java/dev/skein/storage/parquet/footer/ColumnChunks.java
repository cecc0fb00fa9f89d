package dev.skein.storage.parquet.footer;

import static dev.skein.storage.parquet.encoding.FormatException.require;
import static dev.skein.storage.parquet.encoding.FormatException.required;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Value;
import dev.skein.storage.RowBlock;
import java.util.Arrays;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;

/// Where one flat column lies in each row group, and what the footer says of its values there.
public final class ColumnChunks {
    private static final int MAGIC_LENGTH = 4;
    private static final int MAY_HAVE_NULLS = 1;
    private static final int MAY_HAVE_VALUES = 2;
    private static final int KNOWN = 4;

    private final String name;
    private final StoredType stored;
    private final boolean optional;
    private final long[] starts;
    private final long[] uncompressedSizes;
    private final CompressionCodec[] codecs;
    private final byte[] flags;
    /// Each group's minimum and maximum, unboxed for the layout LONG and in `boxedBounds` for the others.
    private final long[] longBounds;
    private final Value[] boxedBounds;

    ColumnChunks(String name, StoredType stored, boolean optional, int groups) {
        this.name = name;
        this.stored = stored;
        this.optional = optional;
        starts = new long[groups];
        uncompressedSizes = new long[groups];
        codecs = new CompressionCodec[groups];
        flags = new byte[groups];
        longBounds = new long[isLong() ? 2 * groups : 0];
        boxedBounds = new Value[isLong() ? 0 : 2 * groups];
        Arrays.fill(boxedBounds, Value.NULL);
    }

    void set(int group, ColumnMetaData chunk, long dataEnd, RowBlock.Bounds bounds) {
        // Some writers give 0 as the offset of a page that they do not have.
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        long start = dictionary >= MAGIC_LENGTH && (dictionary < data || data == 0) ? dictionary : data;
        require(start >= MAGIC_LENGTH && start < dataEnd, "a column lies outside the file");
        require(chunk.getType() == stored.physical(), "a column's type differs from the schema's");
        starts[group] = start;
        uncompressedSizes[group] = Math.max(0, chunk.getTotal_uncompressed_size());
        codecs[group] = required(chunk.getCodec());
        int known = 0;
        if (!isLong()) {
            boxedBounds[2 * group] = bounds.min();
            boxedBounds[2 * group + 1] = bounds.max();
        } else if (bounds.min() instanceof Value.Int(long min) && bounds.max() instanceof Value.Int(long max)) {
            longBounds[2 * group] = min;
            longBounds[2 * group + 1] = max;
            known = KNOWN;
        }
        flags[group] = (byte) (known
                | (optional && bounds.mayHaveNulls() ? MAY_HAVE_NULLS : 0)
                | (!optional || bounds.mayHaveValues() ? MAY_HAVE_VALUES : 0));
    }

    public String name() {
        return name;
    }

    public StoredType stored() {
        return stored;
    }

    /// Whether pages have definition levels.
    public boolean optional() {
        return optional;
    }

    /// The position of the first page.
    public long start(int group) {
        return starts[group];
    }

    /// The writer's word, good for estimates only.
    public long uncompressedSize(int group) {
        return uncompressedSizes[group];
    }

    public CompressionCodec codec(int group) {
        return codecs[group];
    }

    public RowBlock.Bounds bounds(int group) {
        return new RowBlock.Bounds(
                bound(group, 0),
                bound(group, 1),
                (flags[group] & MAY_HAVE_NULLS) != 0,
                (flags[group] & MAY_HAVE_VALUES) != 0);
    }

    private Value bound(int group, int side) {
        if (!isLong()) {
            return boxedBounds[2 * group + side];
        }
        return (flags[group] & KNOWN) == 0 ? Value.NULL : new Value.Int(longBounds[2 * group + side]);
    }

    private boolean isLong() {
        return stored.type().layout() == Layout.LONG;
    }
}
