package dev.skein.bench;

import dev.skein.cli.tpch.TpchSchema;
import dev.skein.core.type.Field;
import io.trino.tpch.TpchTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// TPC-H on DuckDB's side.
public final class TpchReference {
    private static final Pattern ORDER_BY = Pattern.compile("ORDER BY\\s+([\\w\\s,]+)$");
    private static final Pattern LIMIT = Pattern.compile("\\s+LIMIT\\s+(\\d+)$");
    private static final int ROWS_PAST_LIMIT = 1000;

    private TpchReference() {}

    /// Makes each table a view of its Parquet file.
    public static void attach(DuckDb duckDb, Path folder) {
        for (TpchTable<?> table : TpchTable.getTables()) {
            duckDb.execute("CREATE VIEW " + table.getTableName() + " AS FROM " + file(folder, table));
        }
    }

    /// Loads DuckDB's own tables. Columns that no query names are left out: they would cost memory, but no time.
    static void load(DuckDb duckDb, Path folder, String queries) {
        // Otherwise a second copy, the files' bytes, would stay in memory.
        duckDb.execute("SET enable_external_file_cache = false");
        for (TpchTable<?> table : TpchTable.getTables()) {
            List<String> columns = TpchSchema.fields(table).stream()
                    .map(Field::name)
                    .filter(queries::contains)
                    .toList();
            if (!columns.isEmpty()) {
                duckDb.execute("CREATE TABLE %s AS SELECT %s FROM %s"
                        .formatted(table.getTableName(), String.join(", ", columns), file(folder, table)));
            }
        }
    }

    /// Every TPC-H query sorts by names of its result's columns, if at all.
    public static Expectation expectation(DuckDb duckDb, String query) {
        Matcher limited = LIMIT.matcher(query);
        int limit = Integer.MAX_VALUE;
        String unlimited = query;
        String continued = query;
        if (limited.find()) {
            limit = Integer.parseInt(limited.group(1));
            unlimited = query.substring(0, limited.start());
            continued = unlimited + " LIMIT " + (limit + ROWS_PAST_LIMIT);
        }
        Answer reference = duckDb.answer(continued);
        List<String> names = reference.columns().stream().map(Answer.Column::name).toList();
        List<Integer> keys = new ArrayList<>();
        Matcher orderBy = ORDER_BY.matcher(unlimited);
        if (orderBy.find()) {
            for (String key : orderBy.group(1).split(",", -1)) {
                keys.add(names.indexOf(key.strip().split("\\s", -1)[0]));
            }
        }
        return new Expectation(reference, keys, limit);
    }

    private static String file(Path folder, TpchTable<?> table) {
        return "read_parquet(" + DuckDb.literal(folder.resolve(table.getTableName() + ".parquet")) + ")";
    }
}
