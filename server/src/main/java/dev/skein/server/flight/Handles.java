package dev.skein.server.flight;

import dev.skein.coordinator.Query;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Field;
import dev.skein.core.type.Value;
import dev.skein.server.flight.Connections.Connection;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// What clients hold open between calls: prepared statements that have parameters, and results. Each has a random
/// name, works on any connection, and ends with the connection that made it. Thread-safe.
final class Handles {
    static final int MAX_STATEMENTS = 1000;
    static final int MAX_RESULTS = 100;
    static final Duration CLAIM_WITHIN = Duration.ofMinutes(1);
    private static final long MAX_STATEMENT_BYTES = 32 << 20;
    private static final int BYTES_PER_OBJECT = 64;

    interface Owned {
        Connection owner();
    }

    /// It keeps its text, not its tree, so that its size is known.
    record Statement(Connection owner, String sql, List<Expr.Literal> values) implements Owned {
        private long bytes() {
            long bytes = 4L * BYTES_PER_OBJECT + 2L * sql.length();
            for (Expr.Literal value : values) {
                bytes += BYTES_PER_OBJECT + (value.value() instanceof Value.Bytes(byte[] text) ? text.length : 0);
            }
            return bytes;
        }
    }

    /// A running query. `claimed` is completed by the first of its reader and its expiry.
    record Result(Connection owner, Query query, List<Field> columns, CompletableFuture<Boolean> claimed)
            implements Owned {}

    private final Duration claimWithin;
    private final Map<String, Statement> statements = new HashMap<>();
    private final Map<String, Result> results = new HashMap<>();
    private long statementBytes;

    Handles(Duration claimWithin) {
        this.claimWithin = claimWithin;
    }

    synchronized String addStatement(Connection owner, String sql) {
        requireRoom(owner, statements.values(), MAX_STATEMENTS, "prepared statements with parameters");
        String name = UUID.randomUUID().toString();
        store(name, new Statement(owner, sql, List.of()));
        return name;
    }

    synchronized Statement statement(String name) {
        Statement statement = statements.get(name);
        if (statement == null) {
            throw new SkeinException(
                    ErrorCode.INVALID_INPUT, "The prepared statement is unknown: it or its connection was closed");
        }
        return statement;
    }

    synchronized void bind(String name, List<Expr.Literal> values) {
        Statement statement = statement(name);
        store(name, new Statement(statement.owner, statement.sql, values));
    }

    synchronized void closeStatement(String name) {
        if (statements.remove(name) instanceof Statement closed) {
            statementBytes -= closed.bytes();
        }
    }

    /// Keeps a started query for its reader, and cancels it if none comes in time.
    synchronized String addResult(Connection owner, Query query, List<Field> columns) {
        requireRoom(owner, results.values(), MAX_RESULTS, "results that have not been read to their end");
        String name = UUID.randomUUID().toString();
        Result result = new Result(owner, query, columns, new CompletableFuture<>());
        results.put(name, result);
        var _ = result.claimed
                .completeOnTimeout(false, claimWithin.toMillis(), TimeUnit.MILLISECONDS)
                .thenAccept(claimed -> {
                    if (!claimed) {
                        Thread.startVirtualThread(() -> closeResult(name, "Nobody fetched the query's rows in time"));
                    }
                });
        return name;
    }

    /// The caller must close the result.
    Result claim(String name) {
        Result result = result(name);
        if (result == null || !result.claimed.complete(true)) {
            throw new SkeinException(
                    ErrorCode.INVALID_INPUT,
                    "The ticket is unknown. It works once, within a minute, while its query's connection is open");
        }
        return result;
    }

    /// Tells whether the result was still open. It stays known, so that a late reader learns what happened.
    boolean cancel(String name) {
        Result result = result(name);
        if (result != null) {
            stop(result, "The query was cancelled");
        }
        return result != null;
    }

    /// `why` is for a query that has not ended.
    void closeResult(String name, String why) {
        if (removeResult(name) instanceof Result result) {
            result.claimed.complete(true);
            stop(result, why);
        }
    }

    void closeAll(Connection owner, String why) {
        namesOf(owner, statements).forEach(this::closeStatement);
        namesOf(owner, results).forEach(name -> closeResult(name, why));
    }

    private static void stop(Result result, String why) {
        result.query.cancel(new SkeinException(ErrorCode.CANCELLED, why));
        result.query.close();
    }

    private synchronized @Nullable Result result(String name) {
        return results.get(name);
    }

    /// Forgets a result whose query has been closed.
    synchronized @Nullable Result removeResult(String name) {
        return results.remove(name);
    }

    private synchronized List<String> namesOf(Connection owner, Map<String, ? extends Owned> handles) {
        return handles.entrySet().stream()
                .filter(handle -> handle.getValue().owner() == owner)
                .map(Map.Entry::getKey)
                .toList();
    }

    private void store(String name, Statement statement) {
        long growth = statement.bytes() - (statements.get(name) instanceof Statement old ? old.bytes() : 0);
        if (statementBytes + growth > MAX_STATEMENT_BYTES) {
            throw new SkeinException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The server's prepared statements and their values would take more than 32 MB. Close some");
        }
        statementBytes += growth;
        statements.put(name, statement);
    }

    private static void requireRoom(Connection owner, Collection<? extends Owned> open, int limit, String what) {
        if (!owner.isOpen()) {
            throw new SkeinException(ErrorCode.CANCELLED, "The connection has ended");
        }
        if (open.size() >= limit
                && open.stream().filter(handle -> handle.owner() == owner).count() >= limit) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "A connection may have at most " + limit + " " + what);
        }
    }
}
