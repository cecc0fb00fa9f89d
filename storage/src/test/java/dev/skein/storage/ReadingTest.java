package dev.skein.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
    /// Every flat type, from `i` and from `h`, a hash of it that is sometimes NULL.
    static final String ALL_TYPES = """
            SELECT h % 2 = 0 AS flag, (h % 256 - 128)::TINYINT AS i8, (h % 65536 - 32768)::SMALLINT AS i16,
                (h % 4294967296 - 2147483648)::INTEGER AS i32, (h - 9223372036854775808)::BIGINT AS i64,
                (h % 256)::UTINYINT AS u8, (h % 65536)::USMALLINT AS u16, (h % 4294967296)::UINTEGER AS u32,
                h::UBIGINT AS u64, (h % 1000)::UBIGINT AS small_u64, i AS ascending, 7 AS constant,
                (h % 1000 / 7)::FLOAT AS f32,
                CASE h % 50 WHEN 0 THEN 'nan'::DOUBLE WHEN 1 THEN '-inf'::DOUBLE ELSE h / 3 END AS f64,
                (h % 1999 - 999)::DECIMAL(4, 1) AS d4, (h % 100000 - 500)::DECIMAL(15, 2) AS d15,
                (h * 1000 - 9223372036854775808000)::DECIMAL(38, 10) AS d38, (h % 999 - 500)::DECIMAL(25, 3) AS d25,
                DATE '1969-01-01' + (h % 3000)::INTEGER AS day, TIME '00:00' + to_microseconds((h % 86400000000)::BIGINT) AS clock,
                make_timestamp((h % 4000000000000000 - 1000000000000000)::BIGINT) AS micros,
                make_timestamp((h % 4000000000 - 1000000000)::BIGINT * 1000)::TIMESTAMP_MS AS millis,
                make_timestamp((h % 4000000000 - 1000000000)::BIGINT)::TIMESTAMP_NS AS nanos,
                make_timestamptz((h % 4000000000000000)::BIGINT) AS zoned,
                to_months((h % 30)::INTEGER) + to_days((h % 40)::INTEGER) + to_seconds((h % 1000)::INTEGER) AS span,
                repeat('жé😀x', (h % 4)::INTEGER) || h AS text, repeat('long ', (h % 90)::INTEGER) AS padded,
                CASE WHEN h % 3 = 0 THEN '' ELSE 'k' || h % 5 END AS label, unhex(hex(h::UBIGINT)) AS bytes,
                NULL::VARCHAR AS no_text, NULL::BIGINT AS no_number
            """;

    @TempDir
    Path folder;

    static String allTypes(int rows, String distinct, int nullOneIn) {
        return ALL_TYPES + "FROM (SELECT i, CASE WHEN hash(i + 1) %% %d > 0 THEN hash(%s)::HUGEINT END AS h FROM range(%d) r(i))"
                .formatted(nullOneIn, distinct, rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"V1", "V2"})
    void readsEveryTypeInEveryEncoding(String version) {
        String option = "PARQUET_VERSION " + version;
        Tables.assertReadsLikeDuckDb(write(allTypes(2500, "i", 1 << 30), option));
        Tables.assertReadsLikeDuckDb(write(allTypes(2500, "i", 5), option, "DICTIONARY_SIZE_LIMIT 0"));
        Tables.assertReadsLikeDuckDb(write(allTypes(5000, "i // 11 % 200", 9), option, "ROW_GROUP_SIZE 4096"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "snappy", "zstd", "gzip", "lz4_raw", "brotli"})
    void readsEveryCodec(String codec) {
        Tables.assertReadsLikeDuckDb(write("SELECT i, 'v' || i % 700 AS text FROM range(5000) r(i)", "COMPRESSION " + codec));
    }

    @Test
    void readsDictionaryCodesOfEveryWidth() {
        StringBuilder query = new StringBuilder("SELECT 0 AS c");
        for (int size : new int[] {2, 3, 5, 9, 17, 33, 127, 128, 129, 257, 600, 1100, 2100, 4100, 8200, 32767, 32768}) {
            query.append(", (i * 7919 %% %d)::INTEGER AS c%d".formatted(size, size));
        }
        Tables.assertReadsLikeDuckDb(write(query + " FROM range(33000) r(i)", "DICTIONARY_SIZE_LIMIT 100000"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"V1", "V2"})
    void splitsALargeRowGroupIntoBlocks(String version) {
        Path file = write(
                """
                SELECT CASE WHEN i % 7 > 0 THEN i * 3 END AS number, CASE WHEN i % 1001 > 0 THEN 'k' || i % 13 END AS label,
                    CASE WHEN i % 3 > 0 THEN 'v' || i END AS text, CASE WHEN i % 5 > 0 THEN i % 3 = 0 END AS flag
                FROM range(140000) r(i)""",
                "ROW_GROUP_SIZE 1000000",
                "PARQUET_VERSION " + version);
        assertThat(DuckDb.strings("SELECT DISTINCT row_group_id FROM parquet_metadata('" + file + "')")).hasSize(1);
        Tables.assertReadsLikeDuckDb(file);
    }

    @Test
    void readsAFileWithoutRows() {
        Tables.assertReadsLikeDuckDb(write("SELECT 1 AS a WHERE false"));
    }

    private Path write(String query, String... options) {
        return DuckDb.write(folder.resolve("t.parquet"), query, options);
    }
}
