package dev.skein.coordinator.jdbc;

import dev.skein.coordinator.values.JavaValues;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A result set of metadata, built a row at a time.
final class Listing {
    private final List<Field> columns;
    private final List<List<Value>> rows = new ArrayList<>();

    private Listing(List<Field> columns) {
        this.columns = columns;
    }

    /// `heading` names the columns, with `#` after a number and `?` after a boolean. The others are text.
    static Listing of(String heading) {
        return new Listing(Arrays.stream(heading.split("\\s+"))
                .filter(word -> !word.isEmpty())
                .map(word -> new Field(
                        word.replace("#", "").replace("?", ""),
                        word.endsWith("#") ? Type.INTEGER : word.endsWith("?") ? Type.BOOLEAN : Type.VARCHAR))
                .toList());
    }

    /// Columns beyond the values are NULL.
    void add(@Nullable Object... values) {
        rows.add(Arrays.stream(Arrays.copyOf(values, columns.size()))
                .map(value -> JavaValues.toSql(value).value())
                .toList());
    }

    ResultSet result() {
        Vector[] vectors = new Vector[columns.size()];
        Arrays.setAll(
                vectors,
                column -> new VectorBuffer()
                        .of(
                                columns.get(column).type().layout(),
                                rows.stream().map(row -> row.get(column)).toList()));
        return SkeinResultSet.create(
                null, columns, rows.isEmpty() ? null : Batch.of(rows.size(), vectors), () -> null, 0);
    }
}
