package dev.skein.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.bench.DuckDb;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.Session;
import dev.skein.coordinator.WorkerInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Checks through EXPLAIN which rows move between three workers, and that no others do.
class DistributedPlanTest {
    private static final Map<String, String> TABLES = Map.of(
            "shop", "SELECT i AS id, 'shop ' || i AS name FROM range(100) t(i)",
            "sale",
                    "SELECT i AS id, i % 100 AS seller, i * 7919 % 150000 AS buyer, i % 977 AS price FROM range(600000) t(i)",
            "buyer",
                    "SELECT i AS id, i % 1000 AS town, 'buyer ' || i AS name, 'street ' || i AS street FROM range(400000) t(i)");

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
        coordinator = Configuration.THREE_WORKERS.open(data);
        session = Configuration.THREE_WORKERS.newSession(coordinator);
    }

    @AfterAll
    static void close() {
        coordinator.close();
    }

    @Test
    void scanStreamsFromEveryWorkerWithoutAnExchange() throws IOException {
        assertThat(stages("SELECT id FROM sale WHERE price = 1")).containsExactly("every GATHER");
    }

    @Test
    void smallSideIsBroadcastAndFiltersTheScan() throws IOException {
        String sql = "SELECT price, name FROM sale JOIN shop ON seller = shop.id WHERE name LIKE '%7'";
        assertThat(stages(sql)).containsExactly("every BROADCAST", "every GATHER");
        assertThat(graph(sql)).containsSubsequence("BROADCAST", "Scan shop", "Scan sale", "join filters: seller");
    }

    @Test
    void largeSidesAreBothDividedByKey() throws IOException {
        assertThat(stages("SELECT price, name, street FROM sale JOIN buyer ON sale.buyer = buyer.id"))
                .containsExactly("every HASH", "every HASH", "every GATHER");
    }

    @Test
    void rowsThatAreAlreadyDividedByTheKeyStayWhereTheyAre() throws IOException {
        String sql = """
                SELECT buyer.id, max(name || price), max(street || price)
                FROM sale JOIN buyer ON sale.buyer = buyer.id GROUP BY buyer.id""";
        assertThat(stages(sql)).containsExactly("every HASH", "every HASH", "every GATHER");
        assertThat(graph(sql)).doesNotContain("PartialAggregate");
    }

    @Test
    void groupsAreAggregatedBeforeTheyAreSent() throws IOException {
        String grouped = "SELECT seller, sum(price) FROM sale GROUP BY seller";
        assertThat(stages(grouped)).containsExactly("every HASH", "every GATHER");
        assertThat(graph(grouped)).containsSubsequence("PartialAggregate", "Scan sale", "FinalAggregate");
        assertThat(stages("SELECT sum(price) FROM sale")).containsExactly("every GATHER", "one GATHER");
    }

    @Test
    void eachWorkerSendsOnlyItsOwnTopRows() throws IOException {
        String sql = "SELECT id FROM sale ORDER BY price, id LIMIT 5";
        assertThat(stages(sql)).containsExactly("every GATHER", "one GATHER");
        assertThat(graph("ANALYZE " + sql))
                .containsSubsequence("Stage 0", "TopN 5", "Stage 1", "TopN 5", "Stage 0 GATHER: sent rows=10 bytes=");
    }

    @Test
    void fullSortIsDividedByRange() throws IOException {
        assertThat(stages("SELECT id FROM sale ORDER BY price, id")).containsExactly("every RANGE", "every GATHER");
    }

    @Test
    void keysOfADividedSideFilterTheScansOfAllWorkers() throws IOException {
        String sql = """
                SELECT name FROM buyer
                WHERE town = 3 AND NOT EXISTS (SELECT 1 FROM sale WHERE sale.buyer = buyer.id)""";
        assertThat(stages(sql)).contains("every HASH", "every BROADCAST");
        assertThat(graph(sql)).containsSubsequence("HashJoin FILTER_ONLY", "Scan sale", "join filters: buyer");
        long scanned = Pattern.compile("Scan sale .*rows=([\\d,]+)")
                .matcher(graph("ANALYZE " + sql))
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1).replace(",", "")))
                .sum();
        assertThat(scanned).isBetween(1L, 60_000L);
    }

    @Test
    void analysisShowsEachExchangeAndEachWorker() throws IOException {
        String text = graph("ANALYZE SELECT buyer, count(*) FROM sale GROUP BY buyer");
        assertThat(text).containsPattern("Exchanges\n  Stage 0 HASH: sent rows=[1-9][\\d,]+ bytes=[1-9]");
        for (WorkerInfo worker : coordinator.workers()) {
            assertThat(text)
                    .containsPattern("    " + worker.id() + ": sent rows=[1-9]")
                    .containsPattern(worker.id() + ": time=[\\d.]+ ms, rows from scans=[1-9]");
        }
    }

    private static List<String> stages(String sql) throws IOException {
        return Pattern.compile("Stage \\d+ on (\\w+) worker: (\\w+)")
                .matcher(graph(sql))
                .results()
                .map(stage -> stage.group(1) + " " + stage.group(2))
                .toList();
    }

    private static String graph(String sql) throws IOException {
        String text = Configuration.answer(session, "EXPLAIN " + sql).rows().stream()
                .map(List::getFirst)
                .collect(Collectors.joining("\n"));
        return text.substring(text.indexOf("Task graph"));
    }
}
