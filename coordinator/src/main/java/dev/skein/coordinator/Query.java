package dev.skein.coordinator;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.core.vector.Batch;
import dev.skein.worker.WorkerReport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One run of a statement, from its text to its last row. One thread at a time starts and reads it; any thread may
/// cancel or close it. Whatever goes wrong is thrown as a [SkeinException].
public final class Query implements AutoCloseable {
    private static final int RECORDED_CHARACTERS = 4096;

    private final QueryRegistry registry;
    private final Session session;
    private final String id;
    private final String sql;
    private final Function<Query, Rows> work;
    private final Cancellation cancellation = new Cancellation();
    private final Instant started = Instant.now();
    private final long startedNanos = System.nanoTime();
    private final Future<?> deadline;
    private final AtomicLong planningNanos = new AtomicLong();
    private final AtomicLong rowCount = new AtomicLong();
    private final AtomicLong shuffledBytes = new AtomicLong();
    private Rows rows = Rows.NONE;
    private @Nullable SessionCatalog catalog;
    private volatile boolean complete;
    private boolean closed;

    Query(QueryRegistry registry, Session session, String sql, Function<Query, Rows> work) {
        this.registry = registry;
        this.session = session;
        this.id = registry.nextId();
        this.sql = shorten(sql);
        this.work = work;
        // Once it is registered, a closing engine may close it.
        synchronized (this) {
            this.deadline = registry.add(this);
        }
    }

    public String id() {
        return id;
    }

    /// Plans the query and sets it running. Returns its columns, of which a statement such as SET has none.
    public List<Field> start() {
        return guard(() -> {
            rows = work.apply(this);
            return rows.columns();
        });
    }

    /// The next rows, valid until the next call; null at the end.
    public @Nullable Batch next() {
        return this.<@Nullable Batch>guard(() -> {
            Batch batch = complete ? null : rows.next().get();
            complete = batch == null;
            rowCount.addAndGet(batch == null ? 0 : batch.rowCount());
            return batch;
        });
    }

    /// Stops the query. The first reason given is the one that its reader and the registry see.
    public void cancel(SkeinException why) {
        cancellation.cancel(why);
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    /// Frees all that the query holds. One that has not been read to its end counts as cancelled.
    @Override
    public void close() {
        if (!complete) {
            // Before the lock, which a reader holds while it waits for rows.
            cancel(new SkeinException(ErrorCode.CANCELLED, "The query was closed before its last row"));
        }
        release();
    }

    private synchronized void release() {
        if (closed) {
            return;
        }
        closed = true;
        deadline.cancel(false);
        SkeinException failure = cancellation.reason();
        try {
            rows.release().run();
        } finally {
            read(null);
            registry.remove(info(QueryInfo.State.FINISHED, failure));
            session.touch();
        }
    }

    /// Hands the next rows to `reader`, and keeps a closing engine from freeing them meanwhile. Null at the end.
    public <T> @Nullable T readNext(Function<Batch, T> reader) {
        return this.<@Nullable T>guard(() -> {
            Batch batch = next();
            return batch == null ? null : reader.apply(batch);
        });
    }

    /// Keeps what a statement reads until the next one begins or the query is closed.
    synchronized void read(@Nullable SessionCatalog next) {
        if (catalog != null) {
            catalog.close();
        }
        catalog = next;
    }

    Session session() {
        return session;
    }

    QueryInfo info() {
        return info(QueryInfo.State.RUNNING, null);
    }

    void addShuffled(List<WorkerReport> reports) {
        reports.forEach(report -> shuffledBytes.addAndGet(report.bytesSent()));
    }

    /// Counts the time that `step` takes as planning.
    <T> T planning(Supplier<T> step) {
        long before = System.nanoTime();
        try {
            return step.get();
        } finally {
            planningNanos.addAndGet(System.nanoTime() - before);
        }
    }

    private synchronized <T extends @Nullable Object> T guard(Supplier<T> step) {
        try {
            if (!complete) {
                cancellation.check();
            }
            return step.get();
        } catch (RuntimeException | Error failure) {
            SkeinException coded = failure instanceof StackOverflowError
                    ? new SkeinException(ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply")
                    : SkeinException.from(failure);
            cancel(coded);
            throw coded;
        }
    }

    private QueryInfo info(QueryInfo.State unlessFailed, @Nullable SkeinException failure) {
        QueryInfo.State failed = failure != null && failure.code() == ErrorCode.CANCELLED
                ? QueryInfo.State.CANCELLED
                : QueryInfo.State.FAILED;
        return new QueryInfo(
                id,
                sql,
                failure == null ? unlessFailed : failed,
                started,
                Duration.ofNanos(System.nanoTime() - startedNanos),
                Duration.ofNanos(planningNanos.get()),
                rowCount.get(),
                shuffledBytes.get(),
                failure == null ? null : new QueryInfo.Failure(failure.code(), shorten(failure.getMessage())));
    }

    private static String shorten(String text) {
        if (text.length() <= RECORDED_CHARACTERS) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(RECORDED_CHARACTERS, -1)) + "…";
    }
}
