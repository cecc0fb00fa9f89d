package dev.skein.coordinator.jdbc;

import java.sql.SQLException;
import java.sql.Wrapper;

/// One of the driver's objects, none of which wraps another.
abstract class JdbcObject implements Wrapper {
    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw Errors.invalid("This object is no " + type.getName());
        }
        return type.cast(this);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
