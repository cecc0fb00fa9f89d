package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// How a query stands.
///
/// @param sql the start of its text
/// @param planning the time spent parsing, binding, optimizing and lowering
/// @param rows how many rows its reader has been given
/// @param shuffledBytes what its workers sent to each other, known once they have finished
public record QueryInfo(
        String id,
        String sql,
        State state,
        Instant started,
        Duration elapsed,
        Duration planning,
        long rows,
        long shuffledBytes,
        @Nullable Failure failure) {
    public enum State {
        RUNNING,
        FINISHED,
        FAILED,
        CANCELLED
    }

    public record Failure(ErrorCode code, String message) {}
}
