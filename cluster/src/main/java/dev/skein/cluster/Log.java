package dev.skein.cluster;

import dev.skein.core.SkeinException;
import java.lang.System.Logger.Level;
import java.util.function.Supplier;

/// The cluster's log. No line may hold a token, or anything made from one.
public final class Log {
    private static final System.Logger LOGGER = System.getLogger("dev.skein.cluster");

    private Log() {}

    public static void info(Supplier<String> line) {
        LOGGER.log(Level.INFO, line);
    }

    public static void warn(String line) {
        LOGGER.log(Level.WARNING, line);
    }

    /// A user's mistake is no warning, and a bug comes with its stack.
    public static void failure(String query, SkeinException failure) {
        Supplier<String> line = () -> "query=%s %s: %s".formatted(query, failure.code(), failure.getMessage());
        switch (failure.code()) {
            case INTERNAL -> LOGGER.log(Level.ERROR, line, failure);
            case WORKER_LOST -> LOGGER.log(Level.WARNING, line);
            default -> LOGGER.log(Level.INFO, line);
        }
    }
}
