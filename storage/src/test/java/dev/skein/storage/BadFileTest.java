package dev.skein.storage;

import static dev.skein.storage.HandMadeFile.littleEndian;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Value;
import dev.skein.core.vector.VectorBuffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadFileTest extends StorageFixture {
    @Test
    void namesAFileThatIsNotParquet() throws IOException {
        Path file = path("t");
        assertFails(() -> open(file), ErrorCode.IO, file, "no such file");
        assertFails(() -> open(folder), ErrorCode.IO, folder, "not a regular file");
        assertFails(() -> open(Files.writeString(file, "")), ErrorCode.IO, file, "empty");
        assertFails(
                () -> open(Files.writeString(file, "a,b\n1,2\n3,4\n5,6\n")), ErrorCode.IO, file, "not a Parquet file");
        byte[] whole = Files.readAllBytes(write("t", "FROM range(100)"));
        assertFails(
                () -> open(Files.write(file, Arrays.copyOf(whole, whole.length - 1))), ErrorCode.IO, file, "truncated");
    }

    @Test
    void refusesValuesThatTheirTypeCannotHold() {
        assertRefused(
                new HandMadeFile(Type.BYTE_ARRAY, column -> column.setConverted_type(ConvertedType.UTF8))
                        .plainPage(1, List.of("café".getBytes(ISO_8859_1))),
                "UTF-8");
        assertRefused(
                new HandMadeFile(Type.INT32, column -> column.setConverted_type(ConvertedType.INT_8))
                        .plainPage(1, List.of(littleEndian(128, 4))),
                "TINYINT");
        assertRefused(
                new HandMadeFile(
                                Type.INT64,
                                column -> column.setConverted_type(ConvertedType.DECIMAL)
                                        .setPrecision(3))
                        .plainPage(1, List.of(littleEndian(-1000, 8))),
                "DECIMAL(3,0)");
        assertRefused(
                new HandMadeFile(Type.INT32, _ -> {})
                        .dictionary(List.of(littleEndian(7, 4)))
                        .codedPage(1, List.of(new byte[] {1})),
                "dictionary code");
    }

    @Test
    void refusesToRoundNanoseconds() {
        Path file = write("t", "SELECT TIMESTAMP_NS '2020-01-01 00:00:00.000000001' AS fine");
        assertFails(() -> column(open(file), 0), ErrorCode.UNSUPPORTED, file, "fine", "microsecond");
    }

    @Test
    void refusesAnAbsurdRowCount() {
        HandMadeFile file = new HandMadeFile(Type.INT32, _ -> {}).plainPage(1, List.of(littleEndian(1, 4)));
        assertFails(
                () -> open(file.write(path("t"), chunk -> chunk.setNum_values(1L << 60))), ErrorCode.LIMIT_EXCEEDED);
        assertFails(() -> column(open(file.write(path("t"), chunk -> chunk.setNum_values(1 << 30))), 0), ErrorCode.IO);
    }

    @Test
    void checksAPageOnlyWhenOneOfItsRowsIsWanted() throws IOException {
        limitCache(0);
        Path file = new HandMadeFile(Type.BYTE_ARRAY, _ -> {})
                .plainPage(1, List.of("first".getBytes(ISO_8859_1)))
                .plainPage(1, List.of("second".getBytes(ISO_8859_1)))
                .write(path("t"), _ -> {});
        Files.writeString(file, Files.readString(file, ISO_8859_1).replace("first", "fir5t"), ISO_8859_1);
        try (Chunk chunk = open(file).blocks().getFirst().open(0, account)) {
            assertThat(chunk.gather(new int[] {1}, 1, new VectorBuffer()).value(0))
                    .isEqualTo(Value.text("second"));
            assertFails(() -> chunk.read(0, 2, new VectorBuffer()), ErrorCode.IO, file, "checksum");
        }
    }

    @ParameterizedTest
    @CsvSource({"V1, uncompressed, i % 9", "V2, uncompressed, i", "V1, snappy, i", "V2, zstd, i // 20"})
    void randomDamageGivesRowsOrAnErrorThatNamesTheFile(String version, String codec, String distinct)
            throws IOException {
        String query = DuckDb.allTypes(300, distinct, 7);
        byte[] whole = Files.readAllBytes(write("whole", query, "PARQUET_VERSION " + version, "COMPRESSION " + codec));
        Random random = new Random(version.hashCode() + codec.hashCode());
        // A file is read only once its time stamp has settled, so all are written first.
        Path[] files = new Path[Integer.getInteger("skein.damage.rounds", 120)];
        for (int round = 0; round < files.length; round++) {
            files[round] = Files.write(path("t" + round), damage(whole, random));
        }
        int refused = 0;
        for (Path file : files) {
            refused += readAll(file);
        }
        assertThat(refused).isGreaterThan(files.length / 10);
    }

    private static byte[] damage(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        for (int hits = 1 << random.nextInt(6); hits > 0; hits--) {
            int position = random.nextInt(bytes.length - 8);
            switch (random.nextInt(4)) {
                case 0 -> bytes[position] = (byte) random.nextInt();
                case 1 -> bytes[position] ^= (byte) (1 << random.nextInt(8));
                case 2 -> Arrays.fill(bytes, position, position + random.nextInt(1, 5), (byte) 0xFF);
                default -> bytes[position] = 0;
            }
        }
        return bytes;
    }

    /// Returns how many errors there were.
    private int readAll(Path file) {
        int errors = attempt(file, () -> open(file));
        int columns = errors > 0 ? 0 : open(file).spec().columns().size();
        for (int i = 0; i < columns; i++) {
            int column = i;
            if (open(file).spec().columns().get(column).unsupportedType() == null) {
                errors += attempt(file, () -> column(open(file), column));
            }
        }
        return errors;
    }

    private static int attempt(Path file, Runnable action) {
        try {
            action.run();
            return 0;
        } catch (SkeinException error) {
            assertThat(error.code()).isNotEqualTo(ErrorCode.INTERNAL);
            assertThat(error).hasMessageContaining(file.toString());
            return 1;
        }
    }

    private void assertRefused(HandMadeFile content, String reason) {
        Path file = content.write(path("t"), _ -> {});
        assertFails(() -> column(open(file), 0), ErrorCode.IO, file, reason);
    }
}
