package dev.skein.coordinator.jdbc;

import dev.skein.coordinator.Prepared;
import dev.skein.coordinator.Query;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Field;
import dev.skein.core.vector.Batch;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs one script at a time, and gives the result of its last statement. Any thread may cancel or close it.
abstract class SkeinStatement extends StatementOptions {
    private static final Completion<SkeinStatement> COMPLETION = new Completion<>(SkeinStatement.class);

    /// A script and the values to run it with.
    record Call(Prepared script, List<Expr.Literal> values) {}

    private final SkeinConnection connection;
    private final List<Call> batch = new ArrayList<>();
    private volatile @Nullable Cursor cursor;
    private volatile @Nullable SkeinResultSet result;
    private long updateCount = -1;

    SkeinStatement(SkeinConnection connection) {
        this.connection = connection;
    }

    static SkeinStatement create(SkeinConnection connection) {
        return COMPLETION.create(connection);
    }

    Call call(String sql) throws SQLException {
        return new Call(connection.prepare(sql), List.of());
    }

    /// Waits for the first rows, so that most failures come from here. Returns null if the script has no result.
    final @Nullable ResultSet run(Call call) throws SQLException {
        closeResult();
        requireOpen();
        Query query = Errors.translating(() -> call.script.query(call.values));
        Cursor started = new Cursor(query, getQueryTimeout());
        cursor = started;
        try {
            if (isClosed()) {
                started.cancel();
            }
            if (!call.script.returnsRows()) {
                updateCount = call.script.update(query);
                started.close();
                return null;
            }
            List<Field> columns = started.start();
            Batch first = started.next();
            result = SkeinResultSet.create(this, columns, first, started::next, getLargeMaxRows());
            return result;
        } catch (RuntimeException failure) {
            started.close();
            throw Errors.of(failure);
        }
    }

    final ResultSet query(Call call) throws SQLException {
        ResultSet rows = call.script.returnsRows() ? run(call) : null;
        if (rows == null) {
            throw Errors.invalid("The statement gives no rows. Run it with execute or executeUpdate");
        }
        return rows;
    }

    final long update(Call call) throws SQLException {
        if (call.script.returnsRows()) {
            throw Errors.invalid("The statement gives rows. Run it with execute or executeQuery");
        }
        run(call);
        return updateCount;
    }

    final void addBatch(Call call) throws SQLException {
        requireOpen();
        batch.add(call);
    }

    /// Frees what the running query holds, if there is one.
    final void stop() {
        if (cursor instanceof Cursor running) {
            running.close();
        }
    }

    /// Called when the result set has been closed.
    final void resultClosed(SkeinResultSet closed) {
        if (closed.equals(result)) {
            stop();
            if (isCloseOnCompletion()) {
                close();
            }
        }
    }

    private void closeResult() {
        SkeinResultSet open = result;
        result = null;
        updateCount = -1;
        stop();
        if (open != null) {
            open.close();
        }
    }

    @Override
    void release() {
        closeResult();
        connection.forget(this);
    }

    @Override
    public void cancel() throws SQLException {
        requireOpen();
        if (cursor instanceof Cursor running) {
            running.cancel();
        }
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(call(sql)) != null;
    }

    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        return execute(sql);
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        return query(call(sql));
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return Math.toIntExact(executeLargeUpdate(sql));
    }

    @Override
    public int executeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return update(call(sql));
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        addBatch(call(sql));
    }

    @Override
    public void clearBatch() {
        batch.clear();
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch()).mapToInt(Math::toIntExact).toArray();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        requireOpen();
        long[] counts = new long[batch.size()];
        int done = 0;
        try {
            for (; done < counts.length; done++) {
                counts[done] = update(batch.get(done));
            }
            return counts;
        } catch (SQLException failure) {
            throw new BatchUpdateException(
                    failure.getMessage(), failure.getSQLState(), 0, Arrays.copyOf(counts, done), failure.getCause());
        } finally {
            batch.clear();
        }
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        requireOpen();
        return result;
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return Math.toIntExact(getLargeUpdateCount());
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        requireOpen();
        return updateCount;
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        requireOpen();
        closeResult();
        return false;
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        if (current == Statement.KEEP_CURRENT_RESULT) {
            throw Errors.unsupported("Keeping several results open on one statement");
        }
        return getMoreResults();
    }

    @Override
    public ResultSet getGeneratedKeys() {
        return Listing.of("").result();
    }

    @Override
    public Connection getConnection() throws SQLException {
        requireOpen();
        return connection;
    }
}
