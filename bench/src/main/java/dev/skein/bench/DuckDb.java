package dev.skein.bench;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An in-memory DuckDB, as the reference and the rival. A failure is an INVALID_INPUT with DuckDB's message.
public final class DuckDb implements AutoCloseable {
    private final Connection connection;

    public DuckDb(int threads) {
        try {
            connection = DriverManager.getConnection("jdbc:duckdb:");
        } catch (SQLException failure) {
            throw failed(failure);
        }
        execute("SET threads = " + threads);
        execute("SET autoinstall_known_extensions = false");
        execute("SET TimeZone = 'UTC'");
        execute("SET temp_directory = " + literal(Path.of(System.getProperty("java.io.tmpdir"), "skein-duckdb")));
    }

    public static String literal(Path path) {
        return literal(path.toString());
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /// Runs a statement, and fetches its rows without turning them into Java objects.
    public void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                boolean more;
                do {
                    more = rows.next();
                } while (more);
            }
        } catch (SQLException failure) {
            throw failed(failure);
        }
    }

    public Answer answer(String query) {
        return new Answer(columns(query), rows("SELECT COLUMNS(*)::VARCHAR FROM (" + query + "\n)"));
    }

    List<Answer.Column> columns(String query) {
        return Answer.described(rows("DESCRIBE " + query));
    }

    long count(String relation) {
        return Long.parseLong(String.valueOf(
                rows("SELECT count(*) FROM " + relation).getFirst().getFirst()));
    }

    private List<List<@Nullable String>> rows(String query) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<@Nullable String> row = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
        } catch (SQLException failure) {
            throw failed(failure);
        }
        return rows;
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException failure) {
            throw failed(failure);
        }
    }

    static SkeinException failed(SQLException failure) {
        return new SkeinException(ErrorCode.INVALID_INPUT, "DuckDB: " + failure.getMessage(), failure);
    }
}
