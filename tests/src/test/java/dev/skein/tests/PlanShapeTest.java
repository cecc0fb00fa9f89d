package dev.skein.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.bench.DuckDb;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Checks through EXPLAIN that each rewrite fires where it should, and not where it must not.
class PlanShapeTest {
    private static final Map<String, String> TABLES = Map.of(
            "shop", "SELECT i AS id, i % 10 AS town, 'shop ' || i AS name FROM range(100) t(i)",
            "stock", "SELECT i % 100 AS owner, i // 100 AS article, i % 7 AS units FROM range(5000) t(i)",
            "sale", """
                    SELECT i % 100 AS seller, i * 7 // 100 % 50 AS item, (i % 1000)::INTEGER AS price,
                      DATE '2020-01-01' + (i % 365)::INTEGER AS sold, (i % 13)::VARCHAR AS note
                    FROM range(40000) t(i)""");

    @TempDir
    static Path data;

    private static Coordinator coordinator;
    private static Session session;

    @BeforeAll
    static void open() throws IOException {
        try (DuckDb duckDb = new DuckDb(1)) {
            TABLES.forEach((name, rows) ->
                    duckDb.execute("COPY (" + rows + ") TO " + DuckDb.literal(data.resolve(name + ".parquet"))));
        }
        coordinator = Configuration.DEFAULT.open(data);
        session = Configuration.DEFAULT.newSession(coordinator);
    }

    @AfterAll
    static void close() {
        coordinator.close();
    }

    @Test
    void constantsAreFoldedUnlessTheyFail() throws IOException {
        assertThat(graph("SELECT price FROM sale WHERE sold < DATE '2020-01-01' + INTERVAL 1 MONTH"))
                .contains("Scan sale (price)", "where sold < DATE '2020-02-01'");
        assertThat(graph("SELECT CASE WHEN id < 0 THEN 2147483647 + 1 END FROM shop"))
                .contains("2147483647 + 1");
    }

    @Test
    void filtersCrossJoinKeysAndLeaveDisjunctions() throws IOException {
        assertThat(graph("SELECT price FROM sale, shop WHERE seller = id AND id < 5"))
                .contains("where seller < 5", "where id < 5");
        assertThat(graph("""
                SELECT 1 FROM sale, shop
                WHERE (seller = id AND town = 1 AND price = 2) OR (seller = id AND town = 3 AND price = 4)""")).contains("INNER on ", "where town IN (1, 3)", "where price IN (2, 4)");
    }

    @Test
    void aFilterThatCanFailStaysAboveAJoin() throws IOException {
        assertThat(graph("SELECT 1 FROM sale JOIN shop ON seller = id WHERE note::INTEGER > 3"))
                .containsSubsequence("Filter CAST(note AS INTEGER) > 3", "HashJoin");
    }

    @Test
    void aKeyThatCanFailIsStillHashed() throws IOException {
        assertThat(graph("SELECT 1 FROM sale, shop WHERE seller + 1 = id")).contains("INNER on (seller + 1) = id");
    }

    @Test
    void aFilterPassesGroupKeysButNoLimit() throws IOException {
        assertThat(graph("SELECT * FROM (SELECT town, count(*) n FROM shop GROUP BY town) WHERE town = 1 AND n > 2"))
                .containsSubsequence("Filter count(*) > 2", "Aggregate", "where town = 1");
        assertThat(graph("SELECT * FROM (SELECT id FROM shop ORDER BY name LIMIT 5) WHERE id > 1"))
                .containsSubsequence("Filter id > 1", "TopN 5 by name");
    }

    @Test
    void anOuterJoinBecomesInnerOnlyIfItsNullsAreRejected() throws IOException {
        String join = "SELECT id FROM shop LEFT JOIN sale ON seller = id WHERE ";
        assertThat(graph(join + "price > 5")).contains("HashJoin INNER", "where price > 5");
        assertThat(graph(join + "price > 5 OR price IS NULL")).containsSubsequence("Filter", "HashJoin BUILD_OUTER");
    }

    @Test
    void simpleCorrelationsScanEachTableOnce() throws IOException {
        assertThat(graph("SELECT id FROM shop WHERE NOT EXISTS (FROM sale WHERE seller = id AND price > town)"))
                .contains("HashJoin BUILD_ANTI on seller = id where")
                .containsOnlyOnce("Scan shop");
        assertThat(graph("SELECT (SELECT count(*) FROM sale WHERE seller = id) FROM shop"))
                .contains("coalesce(count(*), 0)", "Aggregate by seller")
                .containsOnlyOnce("Scan shop");
        assertThat(graph("SELECT id FROM shop WHERE id NOT IN (SELECT owner FROM stock)"))
                .contains("MARK_IN");
    }

    @Test
    void aCorrelationIsFoundInEveryBranchOfAnOr() throws IOException {
        assertThat(graph("""
                SELECT (SELECT count(*) FROM sale WHERE (seller = id AND price = 1) OR (seller = id AND item = 1 + 1))
                FROM shop"""))
                .containsSubsequence("Aggregate by seller", "where price = 1 OR item = 2")
                .containsOnlyOnce("Scan shop");
    }

    @Test
    void aCorrelatedLimitNumbersTheRowsOfEachOuterValue() throws IOException {
        assertThat(graph("SELECT (SELECT price FROM sale WHERE seller = id LIMIT 1 OFFSET 1) FROM shop"))
                .contains("Window", "row_number");
    }

    @Test
    void aJoinFilterReachesADecorrelatedAggregate() throws IOException {
        assertThat(graph("""
                SELECT sum(price) FROM sale, shop
                WHERE seller = id AND name = 'shop 7' AND price > (SELECT avg(price) FROM sale WHERE seller = id)"""))
                .containsSubsequence("Scan sale", "join filters: seller", "Scan sale", "join filters: seller");
    }

    @Test
    void aJoinFilterPassesNoLimitAndLeavesNoAntiJoin() throws IOException {
        assertThat(graph("SELECT 1 FROM (FROM sale LIMIT 30000) JOIN shop ON seller = id"))
                .doesNotContain("join filters");
        assertThat(graph("SELECT price FROM sale ANTI JOIN shop ON seller = id"))
                .doesNotContain("join filters");
    }

    @Test
    void aCostlyCommonTableIsSharedAndACheapOneCopied() throws IOException {
        String twice = " SELECT 1 FROM t x, t y WHERE x.a = y.b";
        assertThat(graph("WITH t(a, b, c) AS (SELECT seller, max(item), min(note) FROM sale GROUP BY 1)" + twice))
                .contains("Stage 0: SHARED (BIGINT, BIGINT)")
                .containsOnlyOnce("Scan sale");
        assertThat(graph("WITH t(a, b) AS (SELECT seller, item FROM sale)" + twice))
                .doesNotContain("SHARED");
        assertThat(graph("WITH t(a, b) AS (SELECT seller, item FROM sale LIMIT 9)" + twice))
                .contains("SHARED (BIGINT, BIGINT), not deterministic");
    }

    @Test
    void childrenAreCountedBeforeTheJoinUnlessItDropsMostOfThem() throws IOException {
        String counts = "SELECT name, count(price) FROM shop LEFT JOIN sale ON seller = id %s GROUP BY name";
        assertThat(graph(counts.formatted(""))).containsSubsequence("HashJoin", "Aggregate by seller");
        assertThat(graph(counts.formatted("WHERE town = 1"))).containsOnlyOnce("Aggregate");
    }

    @Test
    void aCompositeForeignKeyKeepsTheRowsOfItsTable() throws IOException {
        assertThat(explain("SELECT units FROM sale JOIN stock ON seller = owner AND item = article"))
                .containsPattern("Join INNER .*~(3[5-9]|4[0-4]),\\d{3} rows");
    }

    @Test
    void aLongChainOfJoinsHasNoCrossProduct() throws IOException {
        int tables = 70;
        String from =
                IntStream.range(0, tables).mapToObj(table -> "shop s" + table).collect(Collectors.joining(", "));
        String where = IntStream.range(1, tables)
                .mapToObj(table -> "s" + table + ".id = s" + (table - 1) + ".town")
                .collect(Collectors.joining(" AND "));
        assertThat(graph("SELECT count(*) FROM " + from + " WHERE " + where)).doesNotContain("INNER\n");
    }

    private static String graph(String sql) throws IOException {
        String text = explain(sql);
        return text.substring(text.indexOf("Task graph"));
    }

    private static String explain(String sql) throws IOException {
        return Configuration.answer(session, "EXPLAIN " + sql).rows().stream()
                .map(row -> row.getFirst() + "\n")
                .collect(Collectors.joining());
    }
}
