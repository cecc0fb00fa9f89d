package dev.skein.bench;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A suite on DuckDB's side.
public final class Reference {
    private static final int ROWS_PAST_LIMIT = 1000;

    private Reference() {}

    /// Makes each table a view of its Parquet file.
    public static void attach(DuckDb duckDb, Suite suite, Path folder) {
        suite.tables().forEach(table -> duckDb.execute("CREATE VIEW " + table + " AS " + file(folder, table)));
    }

    /// Loads DuckDB's own tables. Columns that no query reads are left out: they would cost memory, but no time.
    static void load(DuckDb duckDb, Suite suite, Path folder, Collection<String> queries) {
        // Otherwise a second copy, the files' bytes, would stay in memory.
        duckDb.execute("SET enable_external_file_cache = false");
        String text = String.join("\n", queries).toLowerCase(Locale.ROOT);
        for (String table : suite.tables()) {
            boolean readsAll = Pattern.compile("\\*\\s+from\\s+" + table + "\\b")
                    .matcher(text)
                    .find();
            String columns = duckDb.columns(file(folder, table)).stream()
                    .filter(column -> readsAll || text.contains(column.name().toLowerCase(Locale.ROOT)))
                    .map(Answer.Column::quoted)
                    .collect(joining(", "));
            duckDb.execute("CREATE TABLE %s AS SELECT %s %s"
                    .formatted(table, columns.isEmpty() ? "1 AS one" : columns, file(folder, table)));
        }
    }

    public static Expectation expectation(DuckDb duckDb, String query) {
        return expectation(duckDb, query, List.of());
    }

    /// Sort keys that the result lacks are added to it, and it is continued past the LIMIT, to show which rows tie.
    /// If the last tie goes on even further, as without an ORDER BY, the rows of `answers` are looked up in all of
    /// it.
    public static Expectation expectation(DuckDb duckDb, String query, Collection<Answer> answers) {
        OrderedQuery parts = OrderedQuery.of(query);
        List<Answer.Column> columns = duckDb.columns(query);
        List<String> names = columns.stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .toList();
        List<Integer> keys = new ArrayList<>();
        List<String> hidden = new ArrayList<>();
        for (String key : parts.keys()) {
            String name = key.replace("\"", "").toLowerCase(Locale.ROOT);
            int column = key.matches("\\d+") ? Integer.parseInt(key) - 1 : names.indexOf(name);
            if (column < 0) {
                column = names.size() + hidden.size();
                hidden.add(key + " AS sort_key_" + column);
            }
            keys.add(column);
        }
        String unlimited = parts.bodyWith(hidden);
        long wanted = (long) parts.offset() + parts.limit() + ROWS_PAST_LIMIT;
        Answer reference = duckDb.answer(
                unlimited + parts.orderBy() + (parts.limit() == Integer.MAX_VALUE ? "" : " LIMIT " + wanted));
        Expectation expectation = new Expectation(reference, columns, keys, parts.offset(), parts.limit());
        List<List<@Nullable String>> rows = reference.rows();
        List<Answer> comparable = answers.stream()
                .filter(answer -> answer.columns().equals(columns))
                .toList();
        if (rows.size() == wanted
                && expectation.areTied(rows.get(rows.size() - ROWS_PAST_LIMIT - 1), rows.getLast())
                && comparable.stream()
                        .anyMatch(answer -> expectation.difference(answer).isPresent())) {
            return extended(duckDb, unlimited, expectation, comparable);
        }
        return expectation;
    }

    private static Expectation extended(DuckDb duckDb, String unlimited, Expectation known, List<Answer> answers) {
        List<Integer> exact = IntStream.range(0, known.columns().size())
                .filter(column -> !known.columns().get(column).isFloating())
                .boxed()
                .toList();
        StringBuilder lookUp = new StringBuilder("FROM (" + unlimited + ") WHERE true");
        for (int column : exact) {
            String values = answers.stream()
                    .flatMap(answer -> answer.rows().stream())
                    .map(row -> row.get(column))
                    .filter(Objects::nonNull)
                    .distinct()
                    .map(value -> ", " + DuckDb.literal(value))
                    .collect(joining());
            lookUp.append(" AND (#%1$d IS NULL OR #%1$d::VARCHAR IN (NULL%2$s))".formatted(column + 1, values));
        }
        List<@Nullable String> last = known.reference().rows().getLast();
        List<List<@Nullable String>> found = duckDb.answer(lookUp.toString()).rows().stream()
                .filter((List<@Nullable String> row) -> known.areTied(row, last))
                .toList();
        Set<List<@Nullable String>> replaced =
                found.stream().map(row -> pick(row, exact)).collect(Collectors.toSet());
        List<List<@Nullable String>> rows = new ArrayList<>(known.reference().rows());
        rows.removeIf((List<@Nullable String> row) -> known.areTied(row, last) && replaced.contains(pick(row, exact)));
        rows.addAll(found);
        Answer reference = new Answer(known.reference().columns(), rows);
        return new Expectation(reference, known.columns(), known.keys(), known.offset(), known.limit());
    }

    private static List<@Nullable String> pick(List<@Nullable String> row, List<Integer> columns) {
        List<@Nullable String> picked = new ArrayList<>();
        columns.forEach(column -> picked.add(row.get(column)));
        return picked;
    }

    private static String file(Path folder, String table) {
        return "FROM read_parquet(" + DuckDb.literal(Scratch.tableFile(folder, table)) + ")";
    }
}
