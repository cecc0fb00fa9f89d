package dev.skein.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.ErrorCode;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class TableTest extends StorageFixture {
    @Test
    void mergesFilesByColumnName() {
        Table table =
                open(write("a", "SELECT 1 AS id, 'x' AS old"), write("b", "SELECT 2.5 AS new, 5000000000 AS \"ID\""));
        assertThat(table.spec().columns())
                .containsExactly(
                        new Field("id", Type.BIGINT),
                        new Field("old", Type.VARCHAR),
                        new Field("new", Type.decimal(2, 1)));
        assertThat(column(table, 0)).containsExactly(new Value.Int(1), new Value.Int(5_000_000_000L));
        assertThat(column(table, 1)).containsExactly(Value.text("x"), Value.NULL);
        assertThat(column(table, 2)).containsExactly(Value.NULL, new Value.Int(25));
        assertThat(table.statistics(1).nullFraction()).isEqualTo(0.5);
    }

    @Test
    void refusesFilesWhoseTypesDisagree() {
        Path numbers = write("a", "SELECT 1 AS id");
        Path texts = write("b", "SELECT 'x' AS id");
        assertFails(() -> open(numbers, texts), ErrorCode.INVALID_INPUT, "\"id\"", numbers, texts);
    }

    @Test
    void keepsUnsupportedColumnsInPlaceAndReadsTheOthers() {
        Path file = write("t", "SELECT [1, 2] AS list, 7 AS a, {x: 1, y: {z: 2}} AS nested, uuid() AS id, 'b' AS b");
        Tables.assertReadsLikeDuckDb(file);
        Table table = open(file);
        assertThat(table.spec().columns())
                .extracting(Field::unsupportedType)
                .containsExactly("LIST", null, "STRUCT", "UUID", null);
        assertFails(() -> column(table, 2), ErrorCode.UNSUPPORTED, "\"nested\"", "STRUCT");
    }
}
