package dev.skein.storage;

import static dev.skein.storage.HandMadeFile.join;
import static dev.skein.storage.HandMadeFile.littleEndian;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.type.Value;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/// What Spark, Arrow and older writers produce.
class OtherWritersTest extends StorageFixture {
    private final Random random = new Random(1);

    @Test
    void readsADictionaryThatGivesWayToPlainPages() {
        assertMixedPages(Type.INT32, _ -> {}, n -> littleEndian(n * 1000L - 5000, 4));
        assertMixedPages(Type.DOUBLE, _ -> {}, n -> littleEndian(Double.doubleToLongBits(n / 3.0), 8));
        assertMixedPages(
                Type.BYTE_ARRAY,
                OtherWritersTest::asText,
                n -> "é".repeat(n % 40).getBytes(UTF_8));
        assertMixedPages(Type.FIXED_LEN_BYTE_ARRAY, column -> column.setType_length(3), n -> littleEndian(n, 3));
    }

    @Test
    void readsDecimalsOfEveryLength() {
        assertMixedPages(
                Type.BYTE_ARRAY,
                decimal(38),
                n -> BigInteger.valueOf(-3).pow(n % 78).toByteArray());
        assertMixedPages(
                Type.BYTE_ARRAY,
                decimal(18),
                n -> BigInteger.valueOf(-3).pow(n % 36).toByteArray());
        assertMixedPages(
                Type.FIXED_LEN_BYTE_ARRAY,
                decimal(13).andThen(column -> column.setType_length(5)),
                n -> littleEndian(n * 0x1234_5678_9BL, 5));
    }

    @Test
    void readsLegacyTimesAndHalfFloats() {
        assertMixedPages(
                Type.INT96,
                _ -> {},
                n -> join(List.of(littleEndian(n * 1_234_567_891L, 8), littleEndian(2_440_500 + n, 4))));
        assertMixedPages(
                Type.INT32, column -> column.setConverted_type(ConvertedType.TIME_MILLIS), n -> littleEndian(n, 4));
        assertMixedPages(
                Type.FIXED_LEN_BYTE_ARRAY,
                column -> column.setType_length(2).setLogicalType(LogicalType.FLOAT16(new Float16Type())),
                n -> littleEndian(n * 61L, 2));
    }

    @Test
    void readsSharedPrefixesAcrossBlocks() {
        IntFunction<byte[]> text = n -> ("prefix" + n).getBytes(UTF_8);
        HandMadeFile file = new HandMadeFile(Type.BYTE_ARRAY, OtherWritersTest::asText)
                .prefixedPage(values(300, 4, text))
                .prefixedPage(values(RowBlock.MAX_ROWS, 9, text));
        Tables.assertReadsLikeDuckDb(file.write(path("t"), _ -> {}));
    }

    @Test
    void ignoresBoundsInTheLegacySignedOrderUnlessTheTypeIsSigned() {
        Statistics legacy = new Statistics().setMin(littleEndian(1, 4)).setMax(littleEndian(2, 4));
        assertThat(bounds(Type.INT32, _ -> {}, legacy))
                .isEqualTo(new RowBlock.Bounds(new Value.Int(1), new Value.Int(2), true, true));
        assertThat(bounds(Type.INT32, column -> column.setConverted_type(ConvertedType.UINT_32), legacy)
                        .max())
                .isEqualTo(Value.NULL);
        assertThat(bounds(Type.BYTE_ARRAY, OtherWritersTest::asText, legacy).min())
                .isEqualTo(Value.NULL);
    }

    @Test
    void trustsAFloatingMaximumOnlyIfThereIsNoNaN() {
        Statistics statistics =
                new Statistics().setMin_value(real(0)).setMax_value(real(5)).setNull_count(0);
        assertThat(bounds(Type.FLOAT, _ -> {}, statistics))
                .isEqualTo(new RowBlock.Bounds(new Value.Real(-0.0), Value.NULL, false, true));
        assertThat(bounds(Type.FLOAT, _ -> {}, statistics.setNan_count(0)).max())
                .isEqualTo(new Value.Real(5));
        assertThat(bounds(Type.FLOAT, _ -> {}, statistics.setMax_value(real(Float.NaN)))
                        .min())
                .isEqualTo(Value.NULL);
    }

    @Test
    void ignoresBoundsThatAreMalformed() {
        Statistics reversed = new Statistics().setMin_value(littleEndian(9, 4)).setMax_value(littleEndian(2, 4));
        assertThat(bounds(Type.INT32, _ -> {}, reversed).min()).isEqualTo(Value.NULL);
        assertThat(bounds(Type.INT32, _ -> {}, reversed.setMin_value(new byte[1]))
                        .max())
                .isEqualTo(Value.NULL);
    }

    private RowBlock.Bounds bounds(Type physical, Consumer<SchemaElement> annotation, Statistics statistics) {
        Path file = new HandMadeFile(physical, annotation)
                .plainPage(1, values(3, 99, _ -> littleEndian(1, 4)))
                .write(path("t"), chunk -> chunk.setStatistics(statistics));
        return open(file).blocks().getFirst().bounds(0);
    }

    private void assertMixedPages(Type physical, Consumer<SchemaElement> annotation, IntFunction<byte[]> value) {
        List<byte[]> entries = IntStream.range(0, 20).mapToObj(value).toList();
        IntFunction<byte[]> code = n -> new byte[] {(byte) (n % entries.size())};
        HandMadeFile file = new HandMadeFile(physical, annotation)
                .dictionary(entries)
                .codedPage(1, values(700, 1000, code))
                .codedPage(2, values(50, 1, code))
                .codedPage(2, values(900, 3, code));
        Tables.assertReadsLikeDuckDb(file.write(path("t"), _ -> {}));
        file.plainPage(1, values(1, 99, value))
                .plainPage(2, values(1200, 4, value))
                .plainPage(1, values(9, 1, value));
        Tables.assertReadsLikeDuckDb(file.write(path("t"), _ -> {}));
    }

    private List<byte @Nullable []> values(int count, int nullOneIn, IntFunction<byte[]> value) {
        List<byte @Nullable []> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(random.nextInt(nullOneIn) == 0 ? null : value.apply(random.nextInt(500)));
        }
        return values;
    }

    private static Consumer<SchemaElement> decimal(int precision) {
        return column -> column.setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(precision)
                .setScale(2);
    }

    private static void asText(SchemaElement column) {
        column.setConverted_type(ConvertedType.UTF8);
    }

    private static byte[] real(float value) {
        return littleEndian(Float.floatToIntBits(value), 4);
    }
}
