package dev.skein.bench.results;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;

/// What a client has read: how many rows, and a checksum that depends on their order. Of Arrow batches it covers the
/// first column, a BIGINT, and of JDBC rows every value.
record Reading(long rows, long checksum) {
    private static final Reading NONE = new Reading(0, 0);
    private static final int DUCKDB_BATCH_ROWS = 16_384;

    static Reading ofFlight(FlightSqlClient client, CallOption token, String sql) throws Exception {
        Ticket ticket = client.execute(sql, token).getEndpoints().getFirst().getTicket();
        Reading reading = NONE;
        try (FlightStream stream = client.getStream(ticket, token)) {
            while (stream.next()) {
                reading = reading.plus(stream.getRoot());
            }
        }
        return reading;
    }

    static Reading ofArrowExport(Connection duckDb, BufferAllocator allocator, String sql)
            throws SQLException, IOException {
        Reading reading = NONE;
        try (PreparedStatement statement = duckDb.prepareStatement(sql);
                DuckDBResultSet result = (DuckDBResultSet) statement.executeQuery();
                ArrowReader reader = (ArrowReader) result.arrowExportStream(allocator, DUCKDB_BATCH_ROWS)) {
            while (reader.loadNextBatch()) {
                reading = reading.plus(reader.getVectorSchemaRoot());
            }
        }
        return reading;
    }

    static Reading ofJdbc(Connection connection, String sql) throws SQLException {
        long rows = 0;
        long checksum = 0;
        try (PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet result = statement.executeQuery()) {
            int[] types = new int[result.getMetaData().getColumnCount()];
            for (int column = 0; column < types.length; column++) {
                types[column] = result.getMetaData().getColumnType(column + 1);
            }
            for (; result.next(); rows++) {
                for (int column = 0; column < types.length; column++) {
                    checksum = 31 * checksum + hash(result, column + 1, types[column]);
                }
            }
        }
        return new Reading(rows, checksum);
    }

    private static long hash(ResultSet result, int column, int type) throws SQLException {
        return switch (type) {
            case Types.BIGINT -> result.getLong(column);
            case Types.INTEGER -> result.getInt(column);
            case Types.DECIMAL -> result.getBigDecimal(column).hashCode();
            case Types.DATE -> ((LocalDate) result.getObject(column)).toEpochDay();
            default -> result.getString(column).hashCode();
        };
    }

    private Reading plus(VectorSchemaRoot batch) {
        BigIntVector keys = (BigIntVector) batch.getVector(0);
        long sum = checksum;
        for (int row = 0; row < batch.getRowCount(); row++) {
            sum = 31 * sum + keys.getDataBuffer().getLong((long) Long.BYTES * row);
        }
        return new Reading(rows + batch.getRowCount(), sum);
    }
}
