package dev.skein.coordinator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.planner.Parameters;
import dev.skein.planner.Planner;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.View;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One client's tables, views and settings. Thread-safe.
public final class Session implements AutoCloseable {
    public static final int MAX_STATEMENT_BYTES = 4 << 20;
    public static final String TOO_LARGE_MESSAGE = "The SQL text is larger than the limit of 4 MB";

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Coordinator coordinator;
    private final InstantSource clock;
    private final ConcurrentMap<String, View> views = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
    private final SessionTables tables = new SessionTables();
    private Settings settings = Settings.DEFAULT;
    private volatile Instant lastUsed;

    Session(Coordinator coordinator, InstantSource clock) {
        this.coordinator = coordinator;
        this.clock = clock;
        this.lastUsed = clock.instant();
    }

    /// SQL text from UTF-8. A malformed byte is an error, since replacing it would change a literal.
    public static String decode(byte[] sql) {
        requireSize(sql.length);
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(sql)).toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException _) {
            throw new SkeinException(ErrorCode.INVALID_INPUT, "The SQL text is not valid UTF-8");
        }
    }

    public static List<Statement> parse(String script) {
        requireSize(script.length());
        return Planner.parse(script);
    }

    /// A query that runs every statement of `script`, and gives the rows of the last.
    public Query query(String script) {
        return query(script, () -> parse(script), Parameters.none());
    }

    public Query query(Statement statement) {
        return query(statement.text(), () -> List.of(statement), Parameters.none());
    }

    /// Parses a script, to be run any number of times.
    public Prepared prepare(String script) {
        return new Prepared(this, script);
    }

    /// What the catalog holds now.
    public Metadata metadata() {
        return new Metadata(coordinator, this);
    }

    Query query(String script, Supplier<List<Statement>> statements, Parameters parameters) {
        return new Query(coordinator.queries(), this, script.strip(), query -> {
            Rows rows = Rows.NONE;
            for (Statement statement : query.planning(statements)) {
                rows.drain();
                query.cancellation().check();
                rows = new StatementRunner(coordinator, query, parameters).run(statement);
            }
            return rows;
        });
    }

    /// For binding a statement that is not going to run.
    <T> T binding(Parameters parameters, Function<Planner, T> work) {
        try (SessionCatalog catalog = new SessionCatalog(coordinator, this, new Cancellation())) {
            return work.apply(new Planner(catalog, coordinator.localWorker()::evaluate, parameters));
        }
    }

    /// Frees the session's tables, each once no query reads it.
    @Override
    public void close() {
        tables.close();
    }

    SessionTables tables() {
        return tables;
    }

    ConcurrentMap<String, View> views() {
        return views;
    }

    synchronized Settings settings() {
        return settings;
    }

    synchronized void set(String name, @Nullable String value) {
        settings = settings.with(name, value);
    }

    void touch() {
        lastUsed = clock.instant();
    }

    Instant lastUsed() {
        return lastUsed;
    }

    private static void requireSize(int size) {
        if (size > MAX_STATEMENT_BYTES) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, TOO_LARGE_MESSAGE);
        }
    }
}
