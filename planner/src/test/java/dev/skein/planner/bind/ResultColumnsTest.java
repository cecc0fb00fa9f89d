package dev.skein.planner.bind;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.planner.Planner;
import dev.skein.planner.syntax.Statement;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// The names and types of result columns are DuckDB's.
class ResultColumnsTest {
    private static final TestCatalog CATALOG = new TestCatalog();
    private static Connection duckDb;

    @BeforeAll
    static void createTables() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        create("items", TestCatalog.ITEMS);
        create("parts", TestCatalog.PARTS);
        for (TpchTable<?> table : TpchTable.getTables()) {
            create(
                    table.getTableName(),
                    table.getColumns().stream().map(ResultColumnsTest::field).toList());
        }
    }

    @AfterAll
    static void closeDuckDb() throws SQLException {
        duckDb.close();
    }

    static Stream<String> queries() {
        return """
                SELECT 1, -1, - 1, -(1), - -1, +1, 007, 1_000, 2147483648, -2147483648, 9223372036854775808
                SELECT -170141183460469231731687303715884105728, 1.50, .5, 5., 0.05, 00.5, -1.5, -0.0, 1e3, 1.5E-2
                SELECT 0.1234567890123456789012345678901234567, 0.123456789012345678901234567890123456789
                SELECT true, FALSE, NULL, 'it''s', $$x$$, date '2020-01-01', DATE '2020-01-01', timestamp '2020-01-01'
                SELECT '1'::int, try_cast('1' AS decimal(5,2)), 1::decimal, 1::numeric(4), 1::text, 1::varchar(3), 1::char
                SELECT 1::double precision, 1::double, 1::float8, 1::real, 1::float(30), 1::int8, 1::bool, 1::Utinyint
                SELECT 1::smallint, 1::string, 1::int128, 1::uint64, 'a'::bytea, NULL::time, NULL::datetime, 1::dec(3,1)
                SELECT NULL::timestamp with time zone, NULL::timestamp without time zone, NULL::character varying
                SELECT interval '90' day, interval 3 months, interval '1 year', interval (id) hour FROM items
                SELECT interval 1.5 second, interval 2 week, interval 1 century, interval 1 millennium
                SELECT ID, Items.id, price, (id), PRICE + 1, items.ID + 1, "Price" + 1, -id, label || 'a' FROM items
                SELECT NOT id = 1, id <> 1, id == 1, id ISNULL, id NOT NULL, id IS TRUE, id IS NOT FALSE FROM items
                SELECT id IS DISTINCT FROM big, id = 1 AND (big = 2 AND id = 3), (id = 1 OR big = 2) OR true FROM items
                SELECT id NOT BETWEEN 1 AND 2, id IN (1, 2), id NOT IN (big), id // 2, id % 2, id / 2, id ** 2 FROM items
                SELECT label LIKE 'a', label NOT ILIKE 'a', label NOT LIKE 'a' ESCAPE '#', label ~~ 'a' FROM items
                SELECT tiny + 1, tiny + 1000, tiny + 1::int, tiny + (1), tiny + -1, 1 AS one, tiny + one FROM items
                SELECT CASE WHEN id = 1 THEN 2 END, CASE id WHEN 1 THEN tiny WHEN 3 THEN 4 ELSE 3 END FROM items
                SELECT CASE WHEN true THEN 1 WHEN false THEN 2 ELSE tiny END, CASE WHEN true THEN NULL END FROM items
                SELECT coalesce(id, big), ifnull(tiny, 1), nullif(id, big), if(id = 1, price, 2), coalesce(id) FROM items
                SELECT extract(year FROM sold), extract('month' FROM sold), extract(DAYS FROM sold) FROM items
                SELECT extract(dow FROM sold), extract(quarter FROM sold), extract(Week FROM sold), year(sold) FROM items
                SELECT extract(decade FROM sold), extract(centuries FROM sold), extract(millisecond FROM sold) FROM items
                SELECT extract(microsecond FROM sold), extract(seconds FROM sold), Date('2020-01-01') FROM items
                SELECT substring(label FROM 1 FOR 2), substring(label FOR 2), SUBSTRING(label, 2), left(label, 1) FROM items
                SELECT trim(label), trim(BOTH 'x' FROM label), trim(LEADING FROM label), position('a' IN label) FROM items
                SELECT count(*), count(), COUNT(DISTINCT id), sum(id) FILTER (big > 1), avg(price), sum(price) FROM items
                SELECT (SELECT 1), (SELECT max(id) FROM items WHERE id > 1), NOT EXISTS (SELECT * FROM items)
                SELECT id IN (SELECT id FROM parts), id NOT IN (SELECT 1), id > ALL (SELECT 1.5) FROM items
                SELECT (SELECT 1 UNION SELECT 1), (WITH c AS (SELECT 1) FROM c), (VALUES (1))
                SELECT (SELECT x.id k FROM items x JOIN parts USING (id), parts z GROUP BY 1 ORDER BY 1 DESC LIMIT 1)
                SELECT (SELECT DISTINCT weight FROM (FROM parts) p(a) LEFT JOIN range(3) ON a = range)
                SELECT 1 a, 2 a, 3 AS "B c", 4 AS from, 5 AS 'd', e: 6, 7 AS значение
                SELECT name, first, year, position, "order" FROM (SELECT 1, 2, 3, 4, 5) rows(name, first, year, position, "order")
                SELECT name + 1, "a b" + 1, "Äb" + 1 FROM (SELECT 1, 2, 3) t(name, "a b", "Äb")
                SELECT * FROM (SELECT 1 a, 2 a, 3 A, 4 a_1, 5)
                SELECT * FROM items, parts
                SELECT * FROM items RIGHT JOIN parts USING (id)
                SELECT *, items.id, parts.* FROM items FULL JOIN parts USING (id)
                SELECT * FROM parts NATURAL JOIN items
                SELECT * FROM (items JOIN parts ON true) j
                SELECT * EXCLUDE (id) REPLACE (big + 0.5 AS BIG) RENAME (label AS name) FROM items, parts
                SELECT * FROM range(3), generate_series(1, 2), range(1) r, range(2) s(n)
                VALUES (1, 'a', NULL), (3000000000, NULL, NULL)
                SELECT tiny, NULL, id, price FROM items UNION SELECT 1, 2.5, 'a', 1e0
                """.lines();
    }

    @ParameterizedTest
    @MethodSource("queries")
    void equalDuckDbs(String sql) throws SQLException {
        assertThat(describe(sql)).isEqualTo(askDuckDb(sql));
    }

    static IntStream tpchQueries() {
        return IntStream.rangeClosed(1, 22);
    }

    @ParameterizedTest
    @MethodSource("tpchQueries")
    void equalDuckDbsInTpch(int number) throws IOException, SQLException {
        String script;
        try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            script = new String(text.readAllBytes(), UTF_8);
        }
        List<Statement> statements = Planner.parse(script);
        for (Statement view : statements.subList(0, statements.size() - 1)) {
            execute(view.text());
        }
        assertThat(describe(script)).isEqualTo(askDuckDb(statements.getLast().text()));
    }

    @Test
    void acceptsTheStandardsSpellingsThatDuckDbLacks() {
        assertThat(describe("SELECT date '1998-12-01' - interval '90' day (3) AS a, interval -3 day AS b"))
                .containsExactly("a TIMESTAMP", "b INTERVAL");
    }

    private static List<String> describe(String sql) {
        return CATALOG.bind(sql).fields().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }

    private static List<String> askDuckDb(String sql) throws SQLException {
        List<String> columns = new ArrayList<>();
        try (var statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            var shape = result.getMetaData();
            for (int column = 1; column <= shape.getColumnCount(); column++) {
                columns.add(shape.getColumnLabel(column) + " " + shape.getColumnTypeName(column));
            }
        }
        return columns;
    }

    private static void create(String table, List<Field> columns) throws SQLException {
        CATALOG.add(table, columns);
        execute(columns.stream()
                .map(column -> column.name() + " " + column.type())
                .collect(joining(", ", "CREATE TABLE " + table + " (", ")")));
    }

    private static void execute(String sql) throws SQLException {
        try (var statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }

    private static Field field(TpchColumn<?> column) {
        Type type = switch (column.getType().getBase()) {
            case IDENTIFIER -> Type.BIGINT;
            case INTEGER -> Type.INTEGER;
            case DATE -> Type.DATE;
            case DOUBLE -> Type.decimal(15, 2);
            case VARCHAR -> Type.VARCHAR;
        };
        return new Field(column.getColumnName(), type);
    }
}
