package dev.skein.storage.parquet.footer;

import dev.skein.core.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A file's top-level columns, and the rows of each of its row groups, none of which is empty.
public record Footer(List<Column> columns, List<Integer> groupRows) {
    /// `chunks` is null if the field's type is unsupported.
    public record Column(Field field, @Nullable ColumnChunks chunks) {}
}
