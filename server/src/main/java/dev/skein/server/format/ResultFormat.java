package dev.skein.server.format;

import dev.skein.coordinator.Query;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.core.vector.Batch;
import dev.skein.exchange.arrow.ArrowSupport;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

public enum ResultFormat {
    JSON("application/json"),
    JSONL("application/x-ndjson"),
    CSV("text/csv"),
    ARROW("application/vnd.apache.arrow.stream"),
    TABLE("text/vnd.skein.table");

    /// Nothing is written before there is this much, or the result is complete.
    public static final int HELD_BYTES = 64 * 1024;

    private final String mediaType;

    ResultFormat(String mediaType) {
        this.mediaType = mediaType;
    }

    public String mediaType() {
        return mediaType;
    }

    /// Writes all rows of a query that has been started. A failure is recorded on the query and thrown as a
    /// [SkeinException]; what was still held back is then never written.
    public void write(Query query, List<Field> columns, OutputStream target) {
        try {
            Output output = new Output(target);
            try (RowWriter writer = writer(columns, output)) {
                for (Batch batch = query.next(); batch != null; batch = query.next()) {
                    writer.write(batch);
                }
                writer.finish();
            }
            output.drain();
        } catch (IOException | RuntimeException | Error failure) {
            SkeinException coded = failure instanceof IOException
                    ? new SkeinException(ErrorCode.IO, "Cannot write the result: " + failure.getMessage(), failure)
                    : SkeinException.from(failure);
            query.cancel(coded);
            throw coded;
        }
    }

    private RowWriter writer(List<Field> columns, Output output) throws IOException {
        return switch (this) {
            case JSON -> new JsonWriter(columns, output, true);
            case JSONL -> new JsonWriter(columns, output, false);
            case CSV -> new CsvWriter(columns, output);
            case TABLE -> new TableWriter(columns, output);
            case ARROW -> {
                ArrowSupport.require();
                yield ArrowWriter.open(columns, output);
            }
        };
    }
}
