package dev.skein.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.bench.Answer;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.Query;
import dev.skein.coordinator.QueryInfo;
import dev.skein.coordinator.Session;
import dev.skein.coordinator.files.FileAccess;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.functions.cast.ValueText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The ways of running the engine that must all give the same answers.
enum Configuration {
    DEFAULT("3", "1g", ""),
    ONE_THREAD("1", "1g", ""),
    TINY_BATCHES("3", "1g", "SET batch_rows = 7"),
    FUSED_KERNELS("3", "1g", "SET fuse_after_rows = 0"),
    OPTIMIZER_OFF("3", "1g", "SET optimizer = false"),
    CACHE_OFF("3", "0", ""),
    THREE_WORKERS("1", "0", "SET force_distribution = true; SET batch_rows = 251");

    private final String threads;
    private final String cache;
    private final String setUp;

    Configuration(String threads, String cache, String setUp) {
        this.threads = threads;
        this.cache = cache;
        this.setUp = setUp;
    }

    Coordinator open(Path data) {
        Map<String, String> options =
                Map.of("data", data.toString(), "threads", threads, "cache", cache, "memory", "1g", "timeout", "20s");
        return isDistributed()
                ? LocalCluster.shared().coordinator(EngineOptions.parse(options))
                : new Coordinator(EngineOptions.parse(options), FileAccess.USER);
    }

    boolean isDistributed() {
        return setUp.contains("force_distribution");
    }

    /// After a test's queries: if they were to be distributed, they moved rows, and left no memory held on any node.
    void checkDistribution(Coordinator coordinator) {
        if (isDistributed()) {
            long shuffled = coordinator.queries().list().stream()
                    .mapToLong(QueryInfo::shuffledBytes)
                    .sum();
            assertThat(shuffled).as("bytes shuffled").isPositive();
            LocalCluster.shared().awaitIdle();
        }
    }

    Session newSession(Coordinator coordinator) throws IOException {
        Session session = coordinator.newSession();
        answer(session, setUp);
        return session;
    }

    static Answer answer(Session session, String sql) throws IOException {
        try (Query query = session.query(sql)) {
            var columns = query.start();
            List<List<@Nullable String>> rows = new ArrayList<>();
            for (Batch batch = query.next(); batch != null; batch = query.next()) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    List<@Nullable String> texts = new ArrayList<>();
                    for (Value value : batch.values(row, columns.size())) {
                        texts.add(
                                value.isNull()
                                        ? null
                                        : ValueText.format(
                                                columns.get(texts.size()).type(), value));
                    }
                    rows.add(texts);
                }
            }
            List<Answer.Column> described = columns.stream()
                    .map(field -> new Answer.Column(field.name(), field.type().toString()))
                    .toList();
            return new Answer(described, rows);
        }
    }
}
