package dev.skein.coordinator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.Parameters;
import dev.skein.planner.PlannedQuery;
import dev.skein.planner.Planner;
import dev.skein.planner.SortDefaults;
import dev.skein.planner.syntax.Macro;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.View;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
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
    private final Definitions<Macro> macros = new Definitions<>("macro");
    private final Definitions<Macro> tableMacros = new Definitions<>("table macro");
    private final Definitions<Statement> prepared = new Definitions<>("prepared statement");
    private SortDefaults sortDefaults = SortDefaults.STANDARD;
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
                // Planning folds constants, which may take any time.
                rows = query.cancellation()
                        .during(() -> new StatementRunner(coordinator, query, parameters).run(statement));
            }
            return rows;
        });
    }

    /// For binding a statement that is not going to run.
    <T> T binding(Parameters parameters, BiFunction<Planner, SessionCatalog, T> work) {
        try (SessionCatalog catalog = new SessionCatalog(coordinator, this, new Cancellation())) {
            return work.apply(
                    new Planner(catalog, new SessionRunner(coordinator.localWorker(), this::runApart), parameters),
                    catalog);
        }
    }

    private Rows runApart(PlannedQuery planned) {
        Query query = new Query(
                coordinator.queries(),
                this,
                "-- The values of a PIVOT",
                started -> new StatementRunner(coordinator, started, Parameters.none()).rows(planned));
        try {
            return new Rows(query.start(), query::next, query::close);
        } catch (RuntimeException failure) {
            query.close();
            throw failure;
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
        switch (name) {
            case "default_order" -> sortDefaults = sortDefaults.withOrder(value);
            case "default_null_order", "null_order" -> sortDefaults = sortDefaults.withNulls(value);
            default -> settings = settings.with(name, value);
        }
    }

    synchronized Expr.@Nullable Literal setting(String name) {
        return switch (name) {
            case "default_order" -> text(sortDefaults.descending() ? "DESC" : "ASCENDING");
            case "default_null_order", "null_order" -> text(sortDefaults.nulls().name());
            case "threads" -> number(coordinator.options().threads());
            case "batch_rows" -> number(settings.batchRows());
            case "fuse_after_rows" -> number(settings.fuseAfterRows());
            case "optimizer" -> flag(settings.optimizer());
            case "force_distribution" -> flag(settings.forceDistribution());
            default -> null;
        };
    }

    private static Expr.Literal text(String text) {
        return new Expr.Literal(Value.text(text), Type.VARCHAR);
    }

    private static Expr.Literal number(long number) {
        return new Expr.Literal(new Value.Int(number), Type.BIGINT);
    }

    private static Expr.Literal flag(boolean flag) {
        return new Expr.Literal(flag ? Value.TRUE : Value.FALSE, Type.BOOLEAN);
    }

    synchronized SortDefaults sortDefaults() {
        return sortDefaults;
    }

    Definitions<Macro> macros(boolean table) {
        return table ? tableMacros : macros;
    }

    Definitions<Statement> prepared() {
        return prepared;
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
