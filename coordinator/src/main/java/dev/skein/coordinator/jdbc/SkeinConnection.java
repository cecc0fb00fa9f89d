package dev.skein.coordinator.jdbc;

import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.Metadata;
import dev.skein.coordinator.Prepared;
import dev.skein.coordinator.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/// A session on an embedded engine. Its statements may run side by side. There are no transactions.
abstract class SkeinConnection extends Resource implements Connection {
    private static final Completion<SkeinConnection> COMPLETION = new Completion<>(SkeinConnection.class);

    private final String url;
    private final EngineOptions options;
    private final Session session;
    private final Set<SkeinStatement> statements = ConcurrentHashMap.newKeySet();
    private volatile boolean readOnlyHint;

    SkeinConnection(String url, EngineOptions options, Session session) {
        super("connection");
        this.url = url;
        this.options = options;
        this.session = session;
    }

    static Connection open(String url, EngineOptions options) {
        return COMPLETION.create(url, options, Engines.acquire(options).newSession());
    }

    Prepared prepare(@Nullable String sql) throws SQLException {
        requireOpen();
        if (sql == null) {
            throw Errors.invalid("The SQL text is null");
        }
        return Errors.translating(() -> session.prepare(sql));
    }

    Metadata catalog() throws SQLException {
        requireOpen();
        return session.metadata();
    }

    void forget(SkeinStatement statement) {
        statements.remove(statement);
    }

    private synchronized <T extends SkeinStatement> T remember(T statement) throws SQLException {
        requireOpen();
        statements.add(statement);
        return statement;
    }

    @Override
    void release() {
        statements.forEach(SkeinStatement::close);
        session.close();
        Engines.release(options);
    }

    @Override
    public Statement createStatement() throws SQLException {
        return remember(SkeinStatement.create(this));
    }

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        requireStreaming(type, concurrency);
        return createStatement();
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        return createStatement(type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return remember(SkeinPreparedStatement.create(this, prepare(sql)));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        requireStreaming(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        return prepareStatement(sql, type, concurrency);
    }

    private static void requireStreaming(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw Errors.unsupported("A result set that scrolls or can be updated");
        }
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        requireOpen();
        return SkeinDatabaseMetaData.create(this, url);
    }

    @Override
    public String nativeSQL(String sql) {
        return sql;
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        requireOpen();
        return true;
    }

    @Override
    public void setAutoCommit(boolean autoCommit) throws SQLException {
        requireOpen();
        if (!autoCommit) {
            throw Errors.unsupported("A transaction");
        }
    }

    @Override
    public int getTransactionIsolation() {
        return TRANSACTION_NONE;
    }

    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        setAutoCommit(level == TRANSACTION_NONE);
    }

    @Override
    public boolean isReadOnly() {
        return readOnlyHint || options.queryOnly();
    }

    @Override
    public void setReadOnly(boolean readOnly) {
        readOnlyHint = readOnly;
    }

    @Override
    public String getCatalog() {
        return Metadata.CATALOG;
    }

    @Override
    public void setCatalog(@Nullable String name) throws SQLException {
        requireName("catalog", name, Metadata.CATALOG);
    }

    @Override
    public String getSchema() {
        return Metadata.SCHEMA;
    }

    @Override
    public void setSchema(@Nullable String name) throws SQLException {
        requireName("schema", name, Metadata.SCHEMA);
    }

    private static void requireName(String kind, @Nullable String name, String only) throws SQLException {
        if (name != null && !name.equalsIgnoreCase(only)) {
            throw Errors.invalid("The only %s is \"%s\", not \"%s\"".formatted(kind, only, name));
        }
    }

    @Override
    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    /// With no commits, both kinds of cursor behave alike.
    @Override
    public void setHoldability(int holdability) {}

    @Override
    public Map<String, Class<?>> getTypeMap() {
        return new HashMap<>();
    }

    @Override
    public boolean isValid(int timeout) throws SQLException {
        Errors.requireNotNegative(timeout, "A timeout");
        return !isClosed();
    }

    @Override
    public void abort(Executor executor) {
        close();
    }

    @Override
    public int getNetworkTimeout() {
        return 0;
    }

    /// There is no network.
    @Override
    public void setNetworkTimeout(Executor executor, int milliseconds) {}

    @Override
    public Properties getClientInfo() {
        return new Properties();
    }

    @Override
    public @Nullable String getClientInfo(String name) {
        return null;
    }

    /// JDBC lets a driver pass over the client properties that it does not know, and Skein knows none.
    @Override
    public void setClientInfo(String name, String value) {}

    @Override
    public void setClientInfo(Properties properties) {}
}
