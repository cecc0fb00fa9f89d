package dev.skein.operators.kernel;

import static java.util.stream.Collectors.joining;

import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.functions.Failures;
import dev.skein.functions.cast.ValueText;
import dev.skein.operators.ExecutionOptions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;

/// One table of [Samples], both in DuckDB and in vectors, over which expressions are compared.
final class Oracle implements AutoCloseable {
    static final int COLUMNS_FOR_EACH_TYPE = 3;

    private static final int ROWS = 96;

    /// The first rows have no NULLs and only tame values, so that they take the shortcuts.
    private static final int TAME_ROWS = 24;

    private final Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
    private final List<Type> types = new ArrayList<>();
    private final List<List<Value>> columns = new ArrayList<>();
    private final List<String> differences = new ArrayList<>();

    Oracle(Random random) throws SQLException {
        List<String> lists = new ArrayList<>();
        Samples.BY_TYPE.forEach((type, samples) -> {
            List<Sql> constants =
                    samples.stream().map(text -> Sql.constant(text, type)).toList();
            for (int copy = 0; copy < COLUMNS_FOR_EACH_TYPE; copy++) {
                List<Sql> cells = new ArrayList<>();
                for (int row = 0; row < ROWS; row++) {
                    int pick = random.nextInt(row < TAME_ROWS ? Samples.TAME : samples.size() + 1);
                    cells.add(pick == samples.size() ? Sql.NULL : constants.get(pick));
                }
                lists.add(cells.stream().map(Sql::text).collect(joining(",", "unnest([", "]) c" + types.size())));
                types.add(type);
                columns.add(cells.stream()
                        .map(cell -> ((Expr.Literal) cell.expr()).value())
                        .toList());
            }
        });
        try (Statement statement = duckdb.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'; SET threads = 1; PRAGMA disable_optimizer");
            statement.execute("CREATE TABLE t AS SELECT unnest(range(" + ROWS + ")) id, " + String.join(",", lists));
        }
    }

    Sql column(Type type, int copy) {
        int index = types.indexOf(type) + copy;
        return new Sql("c" + index, new Expr.Column(index, type));
    }

    List<String> differences() {
        return differences;
    }

    /// Compares the type, the values and which rows fail. Doubles may differ by the relative `tolerance`.
    void check(Sql sql, double tolerance) {
        List<Value> values = evaluateEachRow(sql);
        List<Integer> good = IntStream.range(0, ROWS)
                .filter(row -> values.get(row) != null)
                .boxed()
                .toList();
        if (good.size() < ROWS && !Failures.canFail(sql.expr())) {
            differences.add(sql.text() + " fails, though it is said not to");
        }
        checkBatches(sql, good, values);
        checkBatches(sql, good.stream().filter(row -> row < TAME_ROWS).toList(), values);
        String guarded = good.size() == ROWS ? sql.text() : "TRY(" + sql.text() + ")";
        try {
            compare(sql, values, query(guarded), tolerance);
        } catch (SQLException failure) {
            try {
                compare(sql, values, query("TRY(" + sql.text() + ")"), tolerance);
            } catch (SQLException refusal) {
                differences.add(sql.text() + ": "
                        + refusal.getMessage().lines().findFirst().orElse(""));
            }
        }
    }

    @Override
    public void close() throws SQLException {
        duckdb.close();
    }

    private record Answer(String type, List<String> texts) {}

    private Answer query(String expression) throws SQLException {
        List<String> texts = new ArrayList<>();
        String type = "";
        try (Statement statement = duckdb.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT typeof(v), v::VARCHAR FROM (SELECT " + expression + " AS v FROM t)")) {
            while (rows.next()) {
                type = rows.getString(1);
                texts.add(rows.getString(2));
            }
        }
        return new Answer(type, texts);
    }

    private void compare(Sql sql, List<Value> values, Answer answer, double tolerance) {
        // DuckDB gives up the type of some calls with a NULL literal.
        if (!answer.type.equals(sql.type().toString()) && !answer.type.equals(Type.NULL.toString())) {
            differences.add(describe(sql, 0) + " has the type " + sql.type() + ", not " + answer.type);
            return;
        }
        for (int row = 0; row < ROWS; row++) {
            Value value = values.get(row);
            String expected = answer.texts.get(row);
            String actual = value == null || value.isNull() ? null : ValueText.format(sql.type(), value);
            if (!Objects.equals(actual, expected)
                    && !isClose(value, expected, tolerance)
                    && !KnownDifferences.excuses(sql, inputs(sql, row), actual, expected)) {
                differences.add(
                        describe(sql, row) + " gives " + (value == null ? "an error" : actual) + ", not " + expected);
                return;
            }
        }
    }

    private static boolean isClose(Value value, String expected, double tolerance) {
        if (!(value instanceof Value.Real(double actual)) || expected == null || expected.endsWith("inf")) {
            return false;
        }
        return expected.endsWith("nan")
                ? Double.isNaN(actual)
                : Math.abs(actual - Double.parseDouble(expected)) < tolerance * Math.abs(actual);
    }

    /// A row that fails has the value null.
    private List<Value> evaluateEachRow(Sql sql) {
        Evaluator evaluator =
                Program.compile(List.of(sql.expr()), ExecutionOptions.DEFAULT).newEvaluator();
        List<Value> values = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            try {
                values.add(evaluator
                        .evaluate(Inputs.of(types, columns, List.of(row), false))
                        .column(0)
                        .value(0));
            } catch (SkeinException failure) {
                values.add(null);
            }
        }
        return values;
    }

    /// Every way of running must agree with the rows on their own.
    private void checkBatches(Sql sql, List<Integer> rows, List<Value> byRow) {
        List<Value> expected = rows.stream().map(byRow::get).toList();
        for (long fuseAfterRows : new long[] {0, Long.MAX_VALUE}) {
            var options = new ExecutionOptions(Batch.MAX_ROWS, fuseAfterRows, false);
            Evaluator evaluator = Program.compile(List.of(sql.expr()), options).newEvaluator();
            for (boolean compact : new boolean[] {true, false}) {
                Batch batch = Inputs.of(types, columns, rows, compact);
                Vector result = evaluator.evaluate(batch).column(0);
                if (!Inputs.values(result, rows.size()).equals(expected)
                        || !isWithinBounds(result, expected)
                        || (sql.type().equals(Type.BOOLEAN) && !selects(sql, options, batch, expected))) {
                    differences.add(describe(sql, 0) + " changes with " + options + (compact ? ", compact" : ""));
                    return;
                }
            }
        }
    }

    private static boolean isWithinBounds(Vector vector, List<Value> values) {
        return !(vector instanceof LongVector longs)
                || values.stream()
                        .noneMatch(value -> value instanceof Value.Int(long n) && (n < longs.min() || n > longs.max()));
    }

    private static boolean selects(Sql sql, ExecutionOptions options, Batch batch, List<Value> truth) {
        int[] expected = IntStream.range(0, truth.size())
                .filter(row -> truth.get(row).equals(Value.TRUE))
                .toArray();
        Selector selector = Predicate.compile(List.of(sql.expr()), options).newSelector();
        int[] selected = new int[truth.size()];
        // Often enough for conjuncts to change places.
        return IntStream.range(0, 5)
                .allMatch(_ ->
                        Arrays.equals(expected, 0, expected.length, selected, 0, selector.select(batch, selected)));
    }

    private List<String> inputs(Sql sql, int row) {
        return sql.expr()
                .columns()
                .distinct()
                .mapToObj(column ->
                        ValueText.format(types.get(column), columns.get(column).get(row)))
                .toList();
    }

    private String describe(Sql sql, int row) {
        return sql.text() + " on "
                + sql.expr().columns().distinct().mapToObj(types::get).toList() + inputs(sql, row);
    }
}
