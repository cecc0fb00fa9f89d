package dev.skein.core;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// Tells everything that works for one query to stop. The first reason wins. Thread-safe.
public final class Cancellation {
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

    /// Runs `action` on the cancelling thread, or at once if the query is already cancelled.
    public void onCancel(Runnable action) {
        var _ = reason.thenRun(action);
    }
}
