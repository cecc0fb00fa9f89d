package dev.skein.server.format;

import dev.skein.core.vector.Batch;
import java.io.IOException;

/// Writes one result in one format.
interface RowWriter extends AutoCloseable {
    void write(Batch batch) throws IOException;

    /// Writes what follows the last row. Not called for a result that failed.
    void finish() throws IOException;

    @Override
    default void close() {}
}
