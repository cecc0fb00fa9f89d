package dev.skein.server;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.skein.coordinator.QueryInfo;
import dev.skein.coordinator.WorkerInfo;
import dev.skein.core.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;

/// The JSON that the endpoint sends, other than rows.
final class JsonBodies {
    static final String MEDIA_TYPE = "application/json";

    private static final JsonFactory FACTORY = new JsonFactory();

    private interface Content {
        void write(JsonGenerator json) throws IOException;
    }

    private JsonBodies() {}

    static byte[] error(Refusal refusal) {
        return render(json -> {
            json.writeStartObject();
            writeError(json, refusal.code(), refusal.message());
            json.writeEndObject();
        });
    }

    static byte[] query(QueryInfo query) {
        return render(json -> writeQuery(json, query));
    }

    static byte[] queries(List<QueryInfo> queries) {
        return render(json -> {
            json.writeStartArray();
            for (QueryInfo query : queries) {
                writeQuery(json, query);
            }
            json.writeEndArray();
        });
    }

    static byte[] workers(List<WorkerInfo> workers) {
        return render(json -> {
            json.writeStartArray();
            for (WorkerInfo worker : workers) {
                json.writeStartObject();
                json.writeStringField("id", worker.id());
                json.writeNumberField("threads", worker.threads());
                json.writeNumberField("memoryLimit", worker.memoryLimit());
                json.writeNumberField("memoryUsed", worker.memoryUsed());
                json.writeNumberField("memoryCached", worker.memoryCached());
                json.writeNumberField("runningQueries", worker.activity().running());
                json.writeNumberField("queries", worker.activity().queries());
                json.writeNumberField("shuffledBytes", worker.activity().shuffledBytes());
                json.writeNumberField("shardsAdopted", worker.activity().shardsAdopted());
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }

    private static void writeQuery(JsonGenerator json, QueryInfo query) throws IOException {
        json.writeStartObject();
        json.writeStringField("id", query.id());
        json.writeStringField("state", query.state().name());
        json.writeStringField("sql", query.sql());
        json.writeStringField("started", query.started().toString());
        json.writeNumberField("elapsedMillis", millis(query.elapsed()));
        json.writeNumberField("planningMillis", millis(query.planning()));
        json.writeNumberField("rows", query.rows());
        json.writeNumberField("shuffledBytes", query.shuffledBytes());
        QueryInfo.Failure failure = query.failure();
        if (failure != null) {
            writeError(json, failure.code(), failure.message());
        }
        json.writeEndObject();
    }

    private static void writeError(JsonGenerator json, ErrorCode code, String message) throws IOException {
        json.writeObjectFieldStart("error");
        json.writeStringField("code", code.name());
        json.writeStringField("message", message);
        json.writeEndObject();
    }

    private static double millis(Duration duration) {
        return Math.round(duration.toNanos() / 1e3) / 1e3;
    }

    private static byte[] render(Content content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
            content.write(json);
            json.writeRaw('\n');
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }
}
