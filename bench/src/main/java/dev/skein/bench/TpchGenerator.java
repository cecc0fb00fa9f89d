package dev.skein.bench;

import static java.util.stream.Collectors.joining;

import dev.skein.cli.tpch.TpchSchema;
import dev.skein.core.type.Field;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/// Writes the TPC-H tables as DuckDB writes Parquet by default, with the rows in dbgen's order.
public final class TpchGenerator {
    private TpchGenerator() {}

    /// Makes each `NAME.parquet` that `folder` lacks. A file appears only once it is complete.
    public static void generate(double scale, Path folder) throws IOException, SQLException {
        Files.createDirectories(folder);
        for (TpchTable<?> table : TpchTable.getTables()) {
            Path target = folder.resolve(table.getTableName() + ".parquet");
            if (Files.notExists(target)) {
                Path scratch = Files.createTempDirectory(folder, ".generating");
                try {
                    Files.move(write(table, scale, scratch), target, StandardCopyOption.ATOMIC_MOVE);
                } finally {
                    delete(scratch);
                }
            }
        }
    }

    /// The rows pass through a database on disk, so that memory does not grow with the scale.
    private static Path write(TpchTable<?> table, double scale, Path scratch) throws SQLException {
        Path file = scratch.resolve("table.parquet");
        String columns = TpchSchema.fields(table).stream()
                .map(field -> field.name() + " " + field.type())
                .collect(joining(", "));
        try (var connection = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:" + scratch.resolve("db"));
                Statement statement = connection.createStatement()) {
            statement.execute("SET memory_limit = '2GB'");
            statement.execute("SET force_compression = 'uncompressed'");
            statement.execute("CREATE TABLE generated (" + columns + ")");
            try (DuckDBAppender appender = connection.createAppender("generated")) {
                append(table, scale, appender);
            }
            statement.execute("COPY generated TO " + DuckDb.literal(file) + " (FORMAT parquet)");
        }
        return file;
    }

    private static <E extends TpchEntity> void append(TpchTable<E> table, double scale, DuckDBAppender appender)
            throws SQLException {
        List<TpchColumn<E>> columns = table.getColumns();
        List<Field> fields = TpchSchema.fields(table);
        for (E row : table.createGenerator(scale, 1, 1)) {
            appender.beginRow();
            for (int i = 0; i < columns.size(); i++) {
                TpchColumn<E> column = columns.get(i);
                switch (fields.get(i).type().kind()) {
                    case VARCHAR -> appender.append(column.getString(row));
                    case INTEGER -> appender.append((int) TpchSchema.number(column, row));
                    case DATE -> appender.appendEpochDays((int) TpchSchema.number(column, row));
                    case DECIMAL -> appender.appendDecimal(TpchSchema.number(column, row));
                    default -> appender.append(TpchSchema.number(column, row));
                }
            }
            appender.endRow();
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
