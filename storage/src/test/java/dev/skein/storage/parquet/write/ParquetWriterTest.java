package dev.skein.storage.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.type.Field;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.storage.Chunk;
import dev.skein.storage.DuckDb;
import dev.skein.storage.RowBlock;
import dev.skein.storage.Storage;
import dev.skein.storage.Table;
import dev.skein.storage.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetWriterTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"0, i, 5", "3, i, 99", "2500, i, 5", "2500, i // 50 % 20, 300"})
    void writesEveryTypeSoThatDuckDbReadsItBack(int rows, String distinct, int nullOneIn) {
        assertRoundTrip(DuckDb.allTypes(rows, distinct, nullOneIn));
    }

    @Test
    void writesSeveralRowGroups() {
        Path copy = assertRoundTrip("SELECT i, (i % 9 - 4) / 2 AS real FROM range(130000) r(i)");
        assertThat(DuckDb.strings(
                        "SELECT stats_min_value || ' ' || stats_max_value FROM parquet_metadata('" + copy + "')"))
                .containsExactly("0 122879", "-2.0 2.0", "122880 129999", "-2.0 2.0");
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNoOther() throws IOException {
        Path file = Files.writeString(folder.resolve("t.parquet"), "old");
        Vector negative = new VectorBuffer().of(Layout.WIDE, List.of(new Value.Int(-1000)));
        assertThatThrownBy(() -> {
                    try (ParquetWriter writer = ParquetWriter.create(file, List.of(new Field("a", Type.INTERVAL)))) {
                        writer.write(Batch.of(1, negative));
                    }
                })
                .isInstanceOfSatisfying(
                        SkeinException.class, error -> assertThat(error.code()).isEqualTo(ErrorCode.CONVERSION));
        assertThat(folder.toFile().list()).containsExactly("t.parquet");
        assertThat(file).hasContent("old");
    }

    @Test
    void anAbortedWriteLeavesNothing() {
        try (ParquetWriter writer =
                ParquetWriter.create(folder.resolve("t.parquet"), List.of(new Field("a", Type.DATE)))) {
            writer.abort();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void refusesWhatItCannotWrite() {
        Path file = folder.resolve("missing/t.parquet");
        assertThatThrownBy(() -> ParquetWriter.create(file, List.of(new Field("a", Type.HUGEINT))))
                .hasMessageContaining("DECIMAL(38,0)");
        assertThatThrownBy(() -> ParquetWriter.create(file, List.of(new Field("a", Type.DATE))))
                .hasMessageContaining("Cannot write " + file);
    }

    private Path assertRoundTrip(String query) {
        Path original = DuckDb.write(folder.resolve("original.parquet"), query);
        Path copy = folder.resolve("copy.parquet");
        try (MemoryBudget budget = new MemoryBudget(Tables.MEMORY);
                Storage storage = new Storage(budget, 0);
                MemoryAccount account = budget.account("test")) {
            Table table = storage.open("t", List.of(original));
            List<Field> fields = table.spec().columns();
            try (ParquetWriter writer = ParquetWriter.create(copy, fields)) {
                table.blocks().forEach(block -> copy(block, fields.size(), writer, account));
            }
        }
        String digest = "SELECT md5(string_agg(t::VARCHAR)) FROM '%s' t";
        assertThat(DuckDb.strings(digest.formatted(copy))).isEqualTo(DuckDb.strings(digest.formatted(original)));
        Tables.assertReadsLikeDuckDb(copy);
        return copy;
    }

    private static void copy(RowBlock block, int columns, ParquetWriter writer, MemoryAccount account) {
        List<Chunk> chunks = IntStream.range(0, columns)
                .mapToObj(column -> block.open(column, account))
                .toList();
        VectorBuffer[] buffers = VectorBuffer.array(columns);
        for (int start = 0; start < block.rowCount(); start += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, block.rowCount() - start);
            Vector[] vectors = new Vector[columns];
            for (int column = 0; column < columns; column++) {
                vectors[column] = chunks.get(column).read(start, count, buffers[column]);
            }
            writer.write(Batch.of(count, vectors));
        }
        chunks.forEach(Chunk::close);
    }
}
