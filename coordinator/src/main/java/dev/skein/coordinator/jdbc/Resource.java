package dev.skein.coordinator.jdbc;

import java.sql.SQLException;
import java.sql.SQLWarning;
import org.jspecify.annotations.Nullable;

/// What connections, statements and result sets have in common: any thread may close them, and none gives warnings.
abstract class Resource extends JdbcObject {
    private final String name;
    private volatile boolean closed;

    Resource(String name) {
        this.name = name;
    }

    /// Called once.
    abstract void release();

    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        release();
    }

    public boolean isClosed() {
        return closed;
    }

    public @Nullable SQLWarning getWarnings() throws SQLException {
        requireOpen();
        return null;
    }

    public void clearWarnings() throws SQLException {
        requireOpen();
    }

    final void requireOpen() throws SQLException {
        if (closed) {
            throw Errors.invalid("The " + name + " is closed");
        }
    }
}
