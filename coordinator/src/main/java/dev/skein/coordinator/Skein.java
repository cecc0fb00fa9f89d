package dev.skein.coordinator;

import dev.skein.coordinator.files.FileAccess;
import dev.skein.exchange.arrow.ArrowSupport;
import java.nio.file.Path;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/// Skein inside your own process: an engine with one session. Thread-safe; queries may run side by side.
///
/// ```java
/// try (Skein skein = Skein.open(Path.of("data"));
///         ArrowReader result = skein.query("SELECT count(*) FROM orders")) {
///     while (result.loadNextBatch()) {
///         System.out.print(result.getVectorSchemaRoot().contentToTSVString());
///     }
/// }
/// ```
///
/// Every failure, also one from `loadNextBatch`, is a [dev.skein.core.SkeinException].
public final class Skein implements AutoCloseable {
    private final Coordinator coordinator;
    private final Session session;

    private Skein(EngineOptions options) {
        coordinator = new Coordinator(options, FileAccess.USER);
        session = coordinator.newSession();
    }

    /// An engine with no tables, whose queries name their files.
    public static Skein open() {
        return open(Map.of());
    }

    /// An engine whose tables are the Parquet files and folders in `data`.
    public static Skein open(Path data) {
        return open(Map.of("data", data.toString()));
    }

    /// Takes the command's options without their dashes: `Map.of("data", "tables", "memory", "4g")`.
    public static Skein open(Map<String, String> options) {
        return new Skein(EngineOptions.parse(options));
    }

    /// Runs the statements of `sql`, and streams the rows of the last one. The caller closes the reader.
    public ArrowReader query(String sql) {
        ArrowSupport.require();
        return ArrowResult.start(session.query(sql), null);
    }

    /// The same, with batches from the caller's allocator, so that they can be kept after the reader is closed.
    public ArrowReader query(String sql, BufferAllocator allocator) {
        ArrowSupport.require();
        return ArrowResult.start(session.query(sql), allocator);
    }

    /// Runs statements for their effect, such as CREATE VIEW and SET.
    public void execute(String sql) {
        try (Query query = session.query(sql)) {
            query.start();
            Rows.skip(query::next);
        }
    }

    /// Stops every running query: its reader fails with CANCELLED.
    public void cancel() {
        coordinator.queries().cancelIf(_ -> true, "The query was cancelled");
    }

    @Override
    public void close() {
        coordinator.close();
    }
}
