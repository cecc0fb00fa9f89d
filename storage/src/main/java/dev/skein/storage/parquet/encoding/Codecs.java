package dev.skein.storage.parquet.encoding;

import static dev.skein.storage.parquet.encoding.FormatException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.skein.core.ErrorCode;
import dev.skein.core.memory.Memory;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/// Decompresses pages.
public final class Codecs {
    private static final int STREAM_BUFFER = 32 << 10;
    private static final int HADOOP_HEADER = 8;

    private Codecs() {}

    /// Whether the codec's format can expand that far, so that a damaged size is noticed before it is allocated.
    public static boolean canExpand(CompressionCodec codec, long compressed, long uncompressed) {
        return switch (codec) {
            case UNCOMPRESSED -> uncompressed == compressed;
            case SNAPPY -> uncompressed <= 32 * compressed;
            case LZ4, LZ4_RAW -> uncompressed <= 256 * compressed;
            case GZIP -> uncompressed <= 1040 * compressed;
            case ZSTD -> uncompressed <= 65_536 * compressed;
            case BROTLI, LZO -> true;
        };
    }

    /// Fills `output` exactly. Both segments end where a block does.
    public static void decompress(CompressionCodec codec, MemorySegment input, MemorySegment output) {
        if (codec == CompressionCodec.LZO) {
            throw new FormatException(ErrorCode.UNSUPPORTED, "LZO is not supported. Write it with Snappy or Zstd");
        }
        if (output.byteSize() == 0) {
            return;
        }
        long written;
        try {
            written = switch (codec) {
                case SNAPPY ->
                    SnappyDecoder.decompress(
                            new Cursor(input.address(), input.byteSize()), output.address(), (int) output.byteSize());
                case ZSTD -> ZstdDecompressor.create().decompress(input, output);
                case LZ4_RAW -> Lz4Decompressor.create().decompress(input, output);
                case LZ4 -> legacyLz4(input, output);
                case GZIP -> drain(new GZIPInputStream(stream(input), STREAM_BUFFER), output);
                case BROTLI -> drain(new BrotliInputStream(stream(input)), output);
                case UNCOMPRESSED, LZO -> output.copyFrom(input).byteSize();
            };
        } catch (IOException | RuntimeException _) {
            // Each library has exceptions of its own for bad input.
            throw new FormatException("a page is not valid " + codec + " data");
        }
        require(written == output.byteSize(), "a page decompresses to the wrong size");
    }

    /// The deprecated codec LZ4 means Hadoop's frames to some writers, and a raw block to others.
    private static long legacyLz4(MemorySegment input, MemorySegment output) {
        Lz4Decompressor decompressor = Lz4Decompressor.create();
        if (!isHadoopFramed(input, output.byteSize())) {
            return decompressor.decompress(input, output);
        }
        long written = 0;
        for (long position = 0; position < input.byteSize(); ) {
            long length = bigEndian(input, position + Integer.BYTES);
            written +=
                    decompressor.decompress(input.asSlice(position + HADOOP_HEADER, length), output.asSlice(written));
            position += HADOOP_HEADER + length;
        }
        return written;
    }

    private static boolean isHadoopFramed(MemorySegment input, long expected) {
        long position = 0;
        long total = 0;
        while (position + HADOOP_HEADER <= input.byteSize()) {
            total += bigEndian(input, position);
            position += HADOOP_HEADER + bigEndian(input, position + Integer.BYTES);
        }
        return position == input.byteSize() && total == expected;
    }

    private static long bigEndian(MemorySegment input, long position) {
        return Integer.toUnsignedLong(Integer.reverseBytes(Memory.getInt(input.address() + position)));
    }

    private static InputStream stream(MemorySegment input) {
        ByteBuffer bytes = input.asByteBuffer();
        return new InputStream() {
            @Override
            public int read() {
                return bytes.hasRemaining() ? bytes.get() & 0xFF : -1;
            }

            @Override
            public int read(byte[] target, int offset, int length) {
                int count = Math.min(length, bytes.remaining());
                bytes.get(target, offset, count);
                return count == 0 && length > 0 ? -1 : count;
            }

            @Override
            public int available() {
                return bytes.remaining();
            }
        };
    }

    /// Throws if the stream has more than fits.
    private static long drain(InputStream stream, MemorySegment output) throws IOException {
        try (stream) {
            byte[] buffer = new byte[STREAM_BUFFER];
            long written = 0;
            for (int count = stream.read(buffer); count > 0; count = stream.read(buffer)) {
                MemorySegment.copy(buffer, 0, output, JAVA_BYTE, written, count);
                written += count;
            }
            return written;
        }
    }
}
