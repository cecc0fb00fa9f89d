package dev.skein.coordinator.jdbc;

import dev.skein.core.type.Field;
import dev.skein.core.vector.Batch;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Moves forward through a result, a batch at a time. [RowGetters] reads the current row.
abstract class SkeinResultSet extends RowGetters {
    private static final Completion<SkeinResultSet> COMPLETION = new Completion<>(SkeinResultSet.class);

    private final @Nullable SkeinStatement statement;
    private final List<Field> columns;
    private final Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Supplier<@Nullable Batch> more;
    private final long maxRows;
    private final boolean empty;
    private @Nullable Batch first;
    private int rowsLeftInBatch;
    private long rowNumber;
    private boolean afterLast;

    SkeinResultSet(
            @Nullable SkeinStatement statement,
            List<Field> columns,
            @Nullable Batch first,
            Supplier<@Nullable Batch> more,
            long maxRows) {
        super(columns);
        this.statement = statement;
        this.columns = columns;
        this.first = first;
        this.empty = first == null;
        this.more = more;
        this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
        for (int index = 0; index < columns.size(); index++) {
            positions.putIfAbsent(columns.get(index).name(), index + 1);
        }
    }

    /// `more` gives the batches after the `first`, and then null. A `maxRows` of 0 sets no limit.
    static SkeinResultSet create(
            @Nullable SkeinStatement statement,
            List<Field> columns,
            @Nullable Batch first,
            Supplier<@Nullable Batch> more,
            long maxRows) {
        return COMPLETION.create(statement, columns, first, more, maxRows);
    }

    static void requireForward(int direction) throws SQLException {
        if (direction != FETCH_FORWARD) {
            throw Errors.unsupported("Reading rows backwards");
        }
    }

    @Override
    public boolean next() throws SQLException {
        requireOpen();
        if (rowsLeftInBatch > 0) {
            nextRow();
        } else if (!nextBatch()) {
            return false;
        }
        rowsLeftInBatch--;
        rowNumber++;
        return true;
    }

    private boolean nextBatch() throws SQLException {
        leaveRows();
        if (empty || afterLast) {
            return false;
        }
        Batch batch = first;
        first = null;
        if (batch == null && rowNumber < maxRows) {
            batch = Errors.<@Nullable Batch>translating(more);
        }
        if (batch == null) {
            afterLast = true;
            if (statement != null) {
                statement.stop();
            }
            return false;
        }
        rowsLeftInBatch = (int) Math.min(batch.rowCount(), maxRows - rowNumber);
        enter(batch);
        return true;
    }

    @Override
    void release() {
        if (statement != null) {
            statement.resultClosed(this);
        }
    }

    /// Of equal names, the first.
    @Override
    public int findColumn(String label) throws SQLException {
        requireOpen();
        Integer position = positions.get(label);
        if (position == null) {
            throw Errors.invalid("The result has no column named \"" + label + "\"");
        }
        return position;
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        requireOpen();
        return new FieldsMetaData(columns);
    }

    @Override
    public @Nullable Statement getStatement() {
        return statement;
    }

    @Override
    public int getRow() {
        return afterLast ? 0 : (int) Math.min(rowNumber, Integer.MAX_VALUE);
    }

    @Override
    public boolean isBeforeFirst() {
        return !empty && rowNumber == 0;
    }

    @Override
    public boolean isFirst() {
        return getRow() == 1;
    }

    @Override
    public boolean isAfterLast() {
        return afterLast;
    }

    @Override
    public int getType() {
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public int getConcurrency() {
        return CONCUR_READ_ONLY;
    }

    @Override
    public int getHoldability() {
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public int getFetchDirection() {
        return FETCH_FORWARD;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        requireForward(direction);
    }

    @Override
    public int getFetchSize() {
        return Batch.MAX_ROWS;
    }

    @Override
    public void setFetchSize(int rows) throws SQLException {
        Errors.requireNotNegative(rows, "A number of rows");
    }
}
