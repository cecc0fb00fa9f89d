package dev.skein.bench;

import static java.util.stream.Collectors.joining;

import dev.skein.cli.UsageException;
import dev.skein.cli.tpch.TpchQueries;
import dev.skein.cli.tpch.TpchSchema;
import dev.skein.core.type.Field;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/// TPC-H, with the rows in dbgen's order.
public record Tpch(double scale) implements Suite {
    private static final int SUPPLIERS_PER_SCALE = 10_000;

    @Override
    public List<String> tables() {
        return TpchTable.getTables().stream().map(TpchTable::getTableName).toList();
    }

    @Override
    public SequencedMap<String, String> queries() {
        SequencedMap<String, String> queries = new LinkedHashMap<>();
        for (int number = 1; number <= TpchQueries.COUNT; number++) {
            queries.put(String.valueOf(number), TpchQueries.text(number, scale));
        }
        return queries;
    }

    @Override
    public void generate(Path folder) throws IOException {
        for (TpchTable<?> table : TpchTable.getTables()) {
            if (Files.notExists(Scratch.tableFile(folder, table.getTableName()))) {
                try (Scratch scratch = new Scratch(folder)) {
                    scratch.publish(write(table, scale, scratch), table.getTableName());
                } catch (SQLException failure) {
                    throw DuckDb.failed(failure);
                }
            }
        }
    }

    @Override
    public String describe(DuckDb duckDb, Path folder) {
        long suppliers = duckDb.count("supplier");
        String wanted = BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
        // The generator rounds a count down, so it may be one short.
        if (Math.abs(suppliers - scale * SUPPLIERS_PER_SCALE) > 1.5) {
            BigDecimal found = BigDecimal.valueOf(suppliers).divide(BigDecimal.valueOf(SUPPLIERS_PER_SCALE));
            throw new UsageException(folder + " holds TPC-H at scale " + found + ", not " + wanted);
        }
        return "TPC-H at scale " + wanted;
    }

    /// The rows pass through a database on disk, so that memory does not grow with the scale.
    private static Path write(TpchTable<?> table, double scale, Scratch scratch) throws SQLException {
        Path file = scratch.file("table.parquet");
        String columns = TpchSchema.fields(table).stream()
                .map(field -> field.name() + " " + field.type())
                .collect(joining(", "));
        try (var connection = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:" + scratch.file("db"));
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
}
