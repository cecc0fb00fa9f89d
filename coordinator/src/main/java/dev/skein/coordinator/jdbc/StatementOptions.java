package dev.skein.coordinator.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/// The settings of a statement.
abstract class StatementOptions extends Resource implements Statement {
    private int timeoutSeconds;
    private long maxRows;
    private int fetchSize;
    private boolean poolable;
    private volatile boolean closeOnCompletion;

    StatementOptions() {
        super("statement");
    }

    @Override
    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        Errors.requireNotNegative(seconds, "A timeout");
        timeoutSeconds = seconds;
    }

    @Override
    public int getMaxRows() {
        return (int) Math.min(maxRows, Integer.MAX_VALUE);
    }

    @Override
    public void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    @Override
    public long getLargeMaxRows() {
        return maxRows;
    }

    @Override
    public void setLargeMaxRows(long rows) throws SQLException {
        Errors.requireNotNegative(rows, "A number of rows");
        maxRows = rows;
    }

    @Override
    public int getFetchSize() {
        return fetchSize;
    }

    /// A hint that changes nothing: rows always stream.
    @Override
    public void setFetchSize(int rows) throws SQLException {
        Errors.requireNotNegative(rows, "A number of rows");
        fetchSize = rows;
    }

    @Override
    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        SkeinResultSet.requireForward(direction);
    }

    @Override
    public int getMaxFieldSize() {
        return 0;
    }

    @Override
    public void setMaxFieldSize(int bytes) throws SQLException {
        if (bytes != 0) {
            throw Errors.unsupported("Cutting values short");
        }
    }

    /// Either way, JDBC's escapes in braces reach the parser, which refuses them.
    @Override
    public void setEscapeProcessing(boolean enable) {}

    @Override
    public boolean isPoolable() {
        return poolable;
    }

    @Override
    public void setPoolable(boolean poolable) {
        this.poolable = poolable;
    }

    @Override
    public boolean isCloseOnCompletion() {
        return closeOnCompletion;
    }

    @Override
    public void closeOnCompletion() {
        closeOnCompletion = true;
    }

    @Override
    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }
}
