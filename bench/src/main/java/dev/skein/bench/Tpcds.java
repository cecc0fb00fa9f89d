package dev.skein.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.skein.cli.UsageException;
import io.trino.tpcds.Results;
import io.trino.tpcds.Scaling;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;

/// TPC-DS: the data of Trino's port of dsdgen, and the query texts in the tests of Spark SQL.
public record Tpcds(double scale) implements Suite {
    private static final int QUERIES = 99;
    private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);
    private static final List<Table> TABLES = Table.getBaseTables().stream()
            .filter(table -> table != Table.DBGEN_VERSION)
            .toList();

    @Override
    public List<String> tables() {
        return TABLES.stream().map(Table::getName).toList();
    }

    @Override
    public SequencedMap<String, String> queries() {
        SequencedMap<String, String> queries = new LinkedHashMap<>();
        for (int number = 1; number <= QUERIES; number++) {
            for (String part : IN_TWO_PARTS.contains(number) ? List.of("a", "b") : List.of("")) {
                queries.put(number + part, text(number + part));
            }
        }
        return queries;
    }

    /// In DuckDB's SQL: names are quoted its way, Q30's column is the generator's, and Q90's alias `at` is reserved.
    private static String text(String name) {
        try (InputStream text = requireNonNull(Tpcds.class.getResourceAsStream("/tpcds/q" + name + ".sql"))) {
            return new String(text.readAllBytes(), UTF_8)
                    .replace('`', '"')
                    .replaceAll("\\bc_last_review_date\\b", "c_last_review_date_sk")
                    .replace(") at,", ") am,")
                    .strip();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void generate(Path folder) throws IOException {
        for (Table table : TABLES) {
            List<Table> family = table.hasChild() ? List.of(table, table.getChild()) : List.of(table);
            if (!table.isChild()
                    && family.stream().anyMatch(made -> Files.notExists(Scratch.tableFile(folder, made.getName())))) {
                try (Scratch scratch = new Scratch(folder);
                        DuckDb duckDb = new DuckDb(2)) {
                    writeText(table, scratch);
                    for (int member = 0; member < family.size(); member++) {
                        convert(duckDb, family.get(member), scratch.file(member + ".txt"), scratch);
                    }
                }
            }
        }
    }

    /// A sale and its return, if it has one, are made together.
    private void writeText(Table table, Scratch scratch) throws IOException {
        try (Writer own = Files.newBufferedWriter(scratch.file("0.txt"));
                Writer child = Files.newBufferedWriter(scratch.file("1.txt"))) {
            StringBuilder line = new StringBuilder();
            for (List<List<String>> rows :
                    Results.constructResults(table, Session.getDefaultSession().withScale(scale))) {
                for (int member = 0; member < rows.size(); member++) {
                    line.setLength(0);
                    rows.get(member)
                            .forEach(value ->
                                    line.append(value == null ? "" : value).append('|'));
                    line.setCharAt(line.length() - 1, '\n');
                    (member == 0 ? own : child).append(line);
                }
            }
        }
    }

    private static void convert(DuckDb duckDb, Table table, Path text, Scratch scratch) throws IOException {
        String columns = Arrays.stream(table.getColumns())
                .map(column -> "'%s': '%s'".formatted(column.getName(), type(column.getType())))
                .collect(joining(", "));
        Path file = scratch.file("table.parquet");
        duckDb.execute(
                "COPY (FROM read_csv(%s, auto_detect = false, header = false, delim = '|', quote = '', columns = {%s})) TO %s"
                        .formatted(DuckDb.literal(text), columns, DuckDb.literal(file)));
        scratch.publish(file, table.getName());
    }

    private static String type(ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER, DATE, TIME -> type.getBase().name();
            case CHAR, VARCHAR -> "VARCHAR";
            case DECIMAL ->
                "DECIMAL(%d,%d)"
                        .formatted(
                                type.getPrecision().orElseThrow(),
                                type.getScale().orElseThrow());
        };
    }

    @Override
    public String describe(DuckDb duckDb, Path folder) {
        String title = "TPC-DS at scale "
                + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
        if (duckDb.count("customer") != new Scaling(scale).getRowCount(Table.CUSTOMER)) {
            throw new UsageException(folder + " does not hold " + title);
        }
        return title;
    }
}
