package dev.skein.storage.parquet.encoding;

import static dev.skein.storage.parquet.encoding.FormatException.require;

import dev.skein.core.memory.Memory;
import org.apache.parquet.format.Type;

/// Brings values of a fixed width into the PLAIN layout, except that a boolean takes a byte.
public final class FixedWidthDecoder {
    private FixedWidthDecoder() {}

    /// Returns the address of the values, which is in the page itself if that is PLAIN.
    public static long decode(PageValues page, Type physical, int width) {
        if (physical == Type.BOOLEAN) {
            return booleans(page);
        }
        return switch (page.encoding()) {
            case PLAIN -> {
                page.input().take((long) page.skip() * width);
                yield page.input().take((long) page.count() * width);
            }
            case DELTA_BINARY_PACKED -> {
                if (physical != Type.INT32 && physical != Type.INT64) {
                    throw page.wrongEncoding();
                }
                yield deltas(page, width);
            }
            case BYTE_STREAM_SPLIT -> joinStreams(page, width);
            case DELTA_BYTE_ARRAY -> prefixed(page, width);
            default -> throw page.wrongEncoding();
        };
    }

    private static long booleans(PageValues page) {
        Cursor input = page.input();
        long target = page.buffers().allocate(page.count());
        switch (page.encoding()) {
            case PLAIN -> {
                long source = input.take(Math.ceilDiv((long) page.skip() + page.count(), Byte.SIZE));
                BitUnpacker.unpack(source, page.skip(), 1, page.count(), target, 1, 2);
            }
            case RLE -> {
                HybridDecoder runs = new HybridDecoder(input.slice(input.readInt()), 1, 2);
                runs.skip(page.skip());
                runs.read(target, 1, page.count());
            }
            default -> throw page.wrongEncoding();
        }
        return target;
    }

    private static long deltas(PageValues page, int width) {
        DeltaDecoder decoder = new DeltaDecoder(page.input());
        for (int i = 0; i < page.skip(); i++) {
            decoder.next();
        }
        long target = page.buffers().allocate((long) page.count() * width);
        decoder.read(target, width, page.count());
        return target;
    }

    private static long joinStreams(PageValues page, int width) {
        int count = page.count();
        long total = page.input().remaining() / width;
        require(
                total * width == page.input().remaining() && (long) page.skip() + count <= total,
                "a page's byte streams have the wrong length");
        long target = page.buffers().allocate((long) count * width);
        for (int stream = 0; stream < width; stream++) {
            long source = page.input().position() + stream * total + page.skip();
            for (int i = 0; i < count; i++) {
                Memory.putByte(target + stream + (long) i * width, Memory.getByte(source + i));
            }
        }
        return target;
    }

    private static long prefixed(PageValues page, int width) {
        long starts = page.buffers().allocate(4L * page.count());
        long ends = page.buffers().allocate(4L * page.count());
        Cursor bytes = ByteArrayDecoder.decode(page, 0, starts, ends);
        for (int i = 0; i < page.count(); i++) {
            require(Memory.getInt(ends + 4L * i) == (i + 1L) * width, "a value of a fixed length has another");
        }
        return bytes.position();
    }
}
