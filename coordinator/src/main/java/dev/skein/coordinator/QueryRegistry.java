package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/// The running queries with their deadlines, and the most recent ones that have ended. Thread-safe.
public final class QueryRegistry {
    private static final int HISTORY = 1000;

    /// Keeps ids from before a restart from naming other queries.
    private final String prefix =
            HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());

    private final AtomicLong sequence = new AtomicLong();
    private final Map<String, Query> running = new LinkedHashMap<>();
    private final SequencedMap<String, QueryInfo> ended = new LinkedHashMap<>();
    private final Map<QueryInfo.State, Long> endedCounts = new EnumMap<>(QueryInfo.State.class);
    private final Duration timeout;
    private final ScheduledThreadPoolExecutor deadlines = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("skein-deadlines").daemon().factory());
    private boolean closed;

    QueryRegistry(Duration timeout) {
        this.timeout = timeout;
        deadlines.setRemoveOnCancelPolicy(true);
    }

    /// Newest first.
    public synchronized List<QueryInfo> list() {
        List<QueryInfo> all = new ArrayList<>(ended.values());
        running.values().forEach(query -> all.add(query.info()));
        all.sort(Comparator.comparing(QueryInfo::started).reversed());
        return all;
    }

    public synchronized Optional<QueryInfo> find(String id) {
        Query query = running.get(id);
        return Optional.ofNullable(query == null ? ended.get(id) : query.info());
    }

    /// Does nothing to a query that has ended.
    public void cancel(String id) {
        cancelIf(query -> query.id().equals(id), "The query was cancelled");
    }

    /// How many queries are running, or have ever ended in the given state.
    public synchronized long count(QueryInfo.State state) {
        return state == QueryInfo.State.RUNNING ? running.size() : endedCounts.getOrDefault(state, 0L);
    }

    String nextId() {
        return prefix + "-" + sequence.incrementAndGet();
    }

    /// Returns the query's deadline, to be cancelled when the query ends.
    synchronized Future<?> add(Query query) {
        if (closed) {
            throw new SkeinException(ErrorCode.CANCELLED, "Skein has been closed");
        }
        running.put(query.id(), query);
        if (timeout.isZero()) {
            return CompletableFuture.completedFuture(null);
        }
        String message = "The query ran for longer than the timeout of " + timeout.toMillis() + " ms";
        return deadlines.schedule(
                () -> query.cancel(new SkeinException(ErrorCode.TIMEOUT, message)),
                timeout.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    synchronized void remove(QueryInfo query) {
        running.remove(query.id());
        ended.put(query.id(), query);
        endedCounts.merge(query.state(), 1L, Long::sum);
        if (ended.size() > HISTORY) {
            ended.pollFirstEntry();
        }
    }

    void cancelIf(Predicate<Query> chosen, String why) {
        running(chosen).forEach(query -> query.cancel(new SkeinException(ErrorCode.CANCELLED, why)));
    }

    /// Ends every query, so that none touches the engine's memory afterwards.
    void close() {
        synchronized (this) {
            closed = true;
        }
        cancelIf(_ -> true, "Skein has been closed");
        running(_ -> true).forEach(Query::close);
        deadlines.shutdownNow();
    }

    synchronized List<Query> running(Predicate<Query> chosen) {
        return running.values().stream().filter(chosen).toList();
    }
}
