package dev.skein.storage.parquet;

import dev.skein.core.ErrorCode;
import dev.skein.core.memory.Block;
import dev.skein.core.memory.Lanes;
import dev.skein.core.memory.Memory;
import dev.skein.storage.column.Column;
import dev.skein.storage.parquet.encoding.Buffers;
import dev.skein.storage.parquet.encoding.Cursor;
import dev.skein.storage.parquet.encoding.FormatException;
import dev.skein.storage.parquet.encoding.HybridDecoder;
import dev.skein.storage.parquet.page.Page;
import org.apache.parquet.format.Encoding;

/// A block's definition levels, a byte a row. Levels that are one run of ones cost neither time nor memory.
final class NullMask {
    private static final int SKIP_STEP = 1 << 14;

    /// How many of a page's values lie before the wanted rows, and how many in them.
    record Counts(int skipped, int present) {}

    private final int rowCount;
    private final Buffers buffers;
    private long levels = Column.NO_NULLS;
    private boolean hasNulls;

    NullMask(int rowCount, Buffers buffers) {
        this.rowCount = rowCount;
        this.buffers = buffers;
    }

    long address() {
        return hasNulls ? levels : Column.NO_NULLS;
    }

    /// Moves `body` over the page's levels, and keeps those of `rows` rows after the first `skip` from `row` on.
    Counts read(Page page, boolean optional, Cursor body, int skip, int row, int rows) {
        Cursor encoded = levelBytes(page, optional, body);
        if (!optional) {
            return new Counts(skip, rows);
        }
        HybridDecoder decoder = new HybridDecoder(encoded, 1, 2);
        int skipped = countSkipped(decoder, skip);
        int ones = decoder.skipRepeats(1, rows);
        if (ones == rows) {
            return new Counts(skipped, rows);
        }
        if (levels == Column.NO_NULLS) {
            levels = buffers.allocate(rowCount);
            Memory.segment(levels, rowCount).fill((byte) 1);
        }
        decoder.read(levels + row + ones, 1, rows - ones);
        int present = ones + countOnes(levels + row + ones, rows - ones);
        hasNulls |= present < rows;
        return new Counts(skipped, present);
    }

    /// Moves lanes apart in place, from the last one backwards, and leaves zero at the NULL rows.
    void spread(long array, int width, int row, int rows, int present) {
        int word = Math.min(width, Long.BYTES);
        for (int offset = 0; offset < width; offset += word) {
            long lanes = array + (long) row * width + offset;
            long next = present;
            for (int i = rows - 1; i >= 0; i--) {
                long level = Memory.getByte(levels + row + i);
                next -= level;
                Lanes.put(lanes + (long) i * width, word, Lanes.get(lanes + next * width, word) & -level);
            }
        }
    }

    private static Cursor levelBytes(Page page, boolean optional, Cursor body) {
        return switch (page.levels()) {
            case Page.Separate separate -> {
                body.take(separate.repetitionBytes());
                yield body.slice(separate.definitionBytes());
            }
            case Page.Inline(Encoding encoding) -> {
                if (optional && encoding != Encoding.RLE) {
                    throw new FormatException(
                            ErrorCode.UNSUPPORTED,
                            "its NULLs have the obsolete encoding " + encoding + ". Write the file again");
                }
                yield body.slice(optional ? body.readInt() : 0);
            }
        };
    }

    private int countSkipped(HybridDecoder decoder, int skip) {
        int present = decoder.skipRepeats(1, skip);
        if (present < skip) {
            try (Block piece = buffers.account().allocate(SKIP_STEP)) {
                for (int left = skip - present; left > 0; left -= SKIP_STEP) {
                    int step = Math.min(left, SKIP_STEP);
                    decoder.read(piece.address(), 1, step);
                    present += countOnes(piece.address(), step);
                }
            }
        }
        return present;
    }

    private static int countOnes(long address, int count) {
        int ones = 0;
        int words = count / Long.BYTES;
        for (int i = 0; i < words; i++) {
            ones += Long.bitCount(Memory.getLong(address + 8L * i));
        }
        for (int i = words * Long.BYTES; i < count; i++) {
            ones += Memory.getByte(address + i);
        }
        return ones;
    }
}
