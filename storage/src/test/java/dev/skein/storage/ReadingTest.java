package dev.skein.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"V1", "V2"})
    void readsEveryTypeInEveryEncoding(String version) {
        String option = "PARQUET_VERSION " + version;
        Tables.assertReadsLikeDuckDb(write(DuckDb.allTypes(2500, "i", 1 << 30), option));
        Tables.assertReadsLikeDuckDb(write(DuckDb.allTypes(2500, "i", 5), option, "DICTIONARY_SIZE_LIMIT 0"));
        Tables.assertReadsLikeDuckDb(write(DuckDb.allTypes(5000, "i // 11 % 200", 9), option, "ROW_GROUP_SIZE 4096"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "snappy", "zstd", "gzip", "lz4_raw", "brotli"})
    void readsEveryCodec(String codec) {
        Tables.assertReadsLikeDuckDb(
                write("SELECT i, 'v' || i % 700 AS text FROM range(5000) r(i)", "COMPRESSION " + codec));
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
        Path file = write("""
                SELECT CASE WHEN i % 7 > 0 THEN i * 3 END AS number, CASE WHEN i % 1001 > 0 THEN 'k' || i % 13 END AS label,
                    CASE WHEN i % 3 > 0 THEN 'v' || i END AS text, CASE WHEN i % 5 > 0 THEN i % 3 = 0 END AS flag
                FROM range(140000) r(i)""", "ROW_GROUP_SIZE 1000000", "PARQUET_VERSION " + version);
        assertThat(DuckDb.strings("SELECT DISTINCT row_group_id FROM parquet_metadata('" + file + "')"))
                .hasSize(1);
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
