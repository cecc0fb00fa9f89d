package dev.skein.core;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Tells everything that works for one query to stop. The first reason wins. Thread-safe.
public final class Cancellation {
    private static final ScopedValue<Cancellation> CURRENT = ScopedValue.newInstance();

    private final CompletableFuture<SkeinException> reason = new CompletableFuture<>();

    public void cancel(SkeinException why) {
        reason.complete(why);
    }

    public @Nullable SkeinException reason() {
        return reason.getNow(null);
    }

    /// Throws the reason, if there is one. Cheap enough to call for every batch.
    public void check() {
        if (reason.isDone()) {
            throw reason.join();
        }
    }

    /// Does work in which [#checkCurrent] checks this.
    public <T> T during(Supplier<T> work) {
        return ScopedValue.where(CURRENT, this).call(work::get);
    }

    /// For functions, which know no query, where the work on one batch has no bound.
    public static void checkCurrent() {
        if (CURRENT.isBound()) {
            CURRENT.get().check();
        }
    }

    /// Runs `action` on the cancelling thread, or at once if the query is already cancelled.
    public void onCancel(Runnable action) {
        var _ = reason.thenRun(action);
    }
}
