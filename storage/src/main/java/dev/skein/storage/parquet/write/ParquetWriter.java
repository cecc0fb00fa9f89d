package dev.skein.storage.parquet.write;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.core.vector.Batch;
import java.nio.file.Path;
import java.util.List;

/// Writes one Parquet file, which appears under its name only when [#close] succeeds.
public final class ParquetWriter implements AutoCloseable {
    private ParquetWriter() {}

    public static ParquetWriter create(Path path, List<Field> columns) {
        throw new SkeinException(ErrorCode.UNSUPPORTED, "Writing Parquet");
    }

    public void write(Batch batch) {}

    /// Gives the file up. A caller whose source of rows has failed calls this before [#close].
    public void abort() {}

    @Override
    public void close() {}
}
