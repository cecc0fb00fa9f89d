package dev.skein.storage.parquet.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.memory.Block;
import dev.skein.core.memory.Memory;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/// The decoders that replace a library's are checked against it.
class DecoderTest {
    private static final int GUARD = 128;

    private final MemoryBudget budget = new MemoryBudget(64 << 20);
    private final MemoryAccount account = budget.account("test");
    private final Random random = new Random(7);

    @AfterEach
    void free() {
        account.close();
        budget.close();
    }

    @Test
    void snappyAgreesWithTheLibraryOnWholeAndDamagedInput() {
        for (int round = 0; round < Integer.getInteger("skein.damage.rounds", 400); round++) {
            byte[] data = compressible(1 + random.nextInt(1 << random.nextInt(18)));
            SnappyCompressor compressor = SnappyCompressor.create();
            byte[] buffer = new byte[compressor.maxCompressedLength(data.length)];
            byte[] compressed =
                    Arrays.copyOf(buffer, compressor.compress(data, 0, data.length, buffer, 0, buffer.length));
            assertThat(Arrays.equals(decode(compressed, data.length), data)).isTrue();
            for (int hit = 0; hit < 4; hit++) {
                byte[] damaged = Arrays.copyOf(compressed, compressed.length - (hit == 0 ? 1 : 0));
                damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
                assertThat(Arrays.equals(decode(damaged, data.length), decodeWithLibrary(damaged, data.length)))
                        .isTrue();
            }
        }
    }

    @Test
    void snappyReadsOffsetsOfFourBytes() {
        byte[] compressed = {7, 4, 'a', 'b', 4 << 2 | 3, 2, 0, 0, 0};
        assertThat(decode(compressed, 7)).asString(UTF_8).isEqualTo("abababa");
    }

    @Test
    void utf8AgreesWithTheJdk() {
        int[] edges = {
            0x41, 0x41, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5
        };
        long offsets = account.allocateZeroed(8).address();
        long text = account.allocate(32).address();
        for (int round = 0; round < 200_000; round++) {
            byte[] bytes = new byte[random.nextInt(1, 15)];
            for (int i = Math.max(0, bytes.length - random.nextInt(1, 5)); i < bytes.length; i++) {
                bytes[i] = (byte) edges[random.nextInt(edges.length)];
            }
            Memory.write(text, bytes, 0, bytes.length);
            Memory.putInt(offsets + 4, bytes.length);
            boolean valid = Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
            assertThat(Utf8.isValid(new Cursor(text, bytes.length), offsets, offsets + 4, 1))
                    .isEqualTo(valid);
        }
    }

    /// Literals and repeats of every length, at distances both below and above their length.
    private byte[] compressible(int size) {
        byte[] data = new byte[size];
        for (int position = 0; position < size; ) {
            int end = Math.min(size, position + 1 + random.nextInt(1 << random.nextInt(8)));
            int distance = random.nextBoolean() ? 0 : 1 + random.nextInt(1 << random.nextInt(16));
            for (; position < end; position++) {
                data[position] =
                        distance == 0 || distance > position ? (byte) random.nextInt() : data[position - distance];
            }
        }
        return data;
    }

    /// Null if the input is refused. Nothing may be written beyond a block's padding either way.
    private byte @Nullable [] decode(byte[] compressed, int size) {
        try (Block input = account.allocate(compressed.length);
                Block output = account.allocateZeroed((long) size + Block.PADDING + GUARD)) {
            Memory.write(input.address(), compressed, 0, compressed.length);
            int written;
            try {
                written = SnappyDecoder.decompress(
                        new Cursor(input.address(), compressed.length), output.address(), size);
            } catch (FormatException _) {
                written = -1;
            }
            byte[] result = new byte[(int) output.size()];
            Memory.read(output.address(), result, 0, result.length);
            assertThat(Arrays.copyOfRange(result, size + Block.PADDING, result.length))
                    .isEqualTo(new byte[GUARD]);
            return written == size ? Arrays.copyOf(result, size) : null;
        }
    }

    private static byte @Nullable [] decodeWithLibrary(byte[] compressed, int size) {
        byte[] result = new byte[size];
        try {
            return SnappyDecompressor.create().decompress(compressed, 0, compressed.length, result, 0, size) == size
                    ? result
                    : null;
        } catch (RuntimeException _) {
            return null;
        }
    }
}
