package dev.skein.coordinator.jdbc;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Skein's errors as JDBC's. The message starts with the code, and the cause is the [SkeinException].
final class Errors {
    private Errors() {}

    static <T extends @Nullable Object> T translating(Supplier<T> work) throws SQLException {
        try {
            return work.get();
        } catch (RuntimeException failure) {
            throw of(failure);
        }
    }

    static SQLException of(RuntimeException failure) {
        SkeinException cause = SkeinException.from(failure);
        String message = cause.code() + ": " + cause.getMessage();
        return switch (cause.code()) {
            case SYNTAX -> new SQLSyntaxErrorException(message, "42601", cause);
            case BINDER -> new SQLSyntaxErrorException(message, "42000", cause);
            case NOT_ALLOWED -> new SQLSyntaxErrorException(message, "42501", cause);
            case UNSUPPORTED -> new SQLFeatureNotSupportedException(message, "0A000", cause);
            case CONVERSION -> new SQLDataException(message, "22018", cause);
            case OVERFLOW -> new SQLDataException(message, "22003", cause);
            case INVALID_INPUT -> new SQLDataException(message, "22023", cause);
            case LIMIT_EXCEEDED -> new SQLException(message, "54000", cause);
            case OUT_OF_MEMORY -> new SQLException(message, "53200", cause);
            case TIMEOUT -> new SQLTimeoutException(message, "HYT00", cause);
            case CANCELLED -> new SQLException(message, "57014", cause);
            case IO -> new SQLException(message, "58030", cause);
            case WORKER_LOST -> new SQLTransientException(message, "58000", cause);
            case INTERNAL -> new SQLException(message, "XX000", cause);
        };
    }

    static SQLException invalid(String message) {
        return of(new SkeinException(ErrorCode.INVALID_INPUT, message));
    }

    static SQLException unsupported(String feature) {
        return of(new SkeinException(ErrorCode.UNSUPPORTED, feature + " is not supported"));
    }

    /// Turns a position that counts from 1 into an index.
    static int index(int position, int count, String what) throws SQLException {
        if (position < 1 || position > count) {
            throw invalid("There is no %s %d among %d".formatted(what, position, count));
        }
        return position - 1;
    }

    static void requireNotNegative(long value, String what) throws SQLException {
        if (value < 0) {
            throw invalid(what + " cannot be negative");
        }
    }
}
