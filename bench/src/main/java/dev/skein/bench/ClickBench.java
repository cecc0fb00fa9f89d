package dev.skein.bench;

import static java.util.stream.Collectors.joining;

import dev.skein.cli.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// ClickBench, whose queries and schema the user supplies.
///
/// @param script one query on each line
/// @param schema holds the statement that creates the table `hits`
/// @param hits the real data, of which the first `rows` rows are taken; without it the rows are synthetic
public record ClickBench(
        String script, Path schema, @Nullable Path hits, long rows) implements Suite {
    private static final String TABLE = "hits";

    @Override
    public List<String> tables() {
        return List.of(TABLE);
    }

    @Override
    public SequencedMap<String, String> queries() {
        SequencedMap<String, String> queries = new LinkedHashMap<>();
        for (String line : script.lines().map(String::strip).toList()) {
            if (!line.isEmpty() && !line.startsWith("--")) {
                queries.put(String.valueOf(queries.size() + 1), line.replaceAll("\\s*;$", ""));
            }
        }
        return queries;
    }

    @Override
    public void generate(Path folder) throws IOException {
        if (Files.exists(Scratch.tableFile(folder, TABLE))) {
            return;
        }
        if (!Files.isRegularFile(schema)) {
            throw new UsageException("There is no " + schema + ". Name ClickBench's create.sql with --schema-file");
        }
        try (Scratch scratch = new Scratch(folder);
                DuckDb duckDb = new DuckDb(2)) {
            duckDb.execute(Files.readString(schema));
            List<Answer.Column> columns = duckDb.columns("FROM " + TABLE);
            String query = hits == null ? SyntheticHits.query(columns, rows) : conversion(duckDb, hits, columns);
            Path file = scratch.file("table.parquet");
            duckDb.execute("COPY (%s) TO %s (KV_METADATA {origin: '%s'})"
                    .formatted(query, DuckDb.literal(file), hits == null ? "synthetic" : "real"));
            scratch.publish(file, TABLE);
        }
    }

    /// The published file holds days and seconds as integers, and text as bytes, which the queries cannot take.
    private String conversion(DuckDb duckDb, Path file, List<Answer.Column> columns) {
        String source = "FROM read_parquet(" + DuckDb.literal(file) + ", binary_as_string = true)";
        Map<String, String> stored = duckDb.columns(source).stream()
                .collect(Collectors.toMap(column -> column.name().toLowerCase(Locale.ROOT), Answer.Column::type));
        String values = columns.stream()
                .map(column -> {
                    boolean isNumber = stored.getOrDefault(column.name().toLowerCase(Locale.ROOT), "")
                            .contains("INT");
                    String value = switch (isNumber ? column.type() : "") {
                        case "DATE" -> "DATE '1970-01-01' + %s::INTEGER";
                        case "TIMESTAMP" -> "make_timestamp(%s::BIGINT * 1000000)";
                        default -> "%s";
                    };
                    return column.define(value.formatted(column.quoted()));
                })
                .collect(joining(", "));
        return "SELECT " + values + " " + source + " LIMIT " + rows;
    }

    @Override
    public String describe(DuckDb duckDb, Path folder) {
        String origin = "FROM parquet_kv_metadata(%s) WHERE key = 'origin' AND value = 'synthetic'"
                .formatted(DuckDb.literal(Scratch.tableFile(folder, TABLE)));
        boolean isSynthetic = duckDb.count("(" + origin + ")") > 0;
        long found = duckDb.count(TABLE);
        if (isSynthetic && (hits != null || found != rows)) {
            throw new UsageException(folder + " already holds " + found + " synthetic rows. Choose another --data");
        }
        return String.format(Locale.ROOT, "ClickBench on %,d %s rows", found, isSynthetic ? "synthetic" : "given");
    }
}
