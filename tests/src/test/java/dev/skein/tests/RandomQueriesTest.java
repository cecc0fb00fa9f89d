package dev.skein.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.bench.DuckDb;
import dev.skein.bench.Expectation;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.Session;
import dev.skein.core.SkeinException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Compares random queries with DuckDB, with the optimizer on and off and on three workers.
/// `-Dseeds=N` and `-DfirstSeed=N` run others.
class RandomQueriesTest {
    private static final int SEEDS = Integer.getInteger("seeds", 150);
    private static final long FIRST_SEED = Long.getLong("firstSeed", 0);

    @Test
    void answersEqualDuckDbs(@TempDir Path data) throws IOException {
        List<String> faults = new ArrayList<>();
        int compared = 0;
        try (DuckDb duckDb = new DuckDb(1)) {
            writeTables(duckDb, data);
            try (Coordinator coordinator = Configuration.DEFAULT.open(data);
                    Coordinator cluster = Configuration.THREE_WORKERS.open(data)) {
                Session distributed = Configuration.THREE_WORKERS.newSession(cluster);
                Session optimized = Configuration.DEFAULT.newSession(coordinator);
                Session plain = Configuration.OPTIMIZER_OFF.newSession(coordinator);
                for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
                    String sql = new RandomQueries(seed).query();
                    Expectation expected;
                    try {
                        expected = Expectation.inAnyOrder(duckDb.answer(sql));
                    } catch (SkeinException _) {
                        // DuckDB refuses some correlations under outer joins.
                        continue;
                    }
                    compared++;
                    String label = "seed " + seed + ": " + sql + "\n    ";
                    fault(optimized, sql, expected).ifPresent(fault -> faults.add(label + fault));
                    fault(plain, sql, expected).ifPresent(fault -> faults.add(label + "optimizer off: " + fault));
                    fault(distributed, sql, expected).ifPresent(fault -> faults.add(label + "distributed: " + fault));
                }
                Configuration.THREE_WORKERS.checkDistribution(cluster);
            }
        }
        assertThat(String.join("\n", faults)).isEmpty();
        assertThat(compared).isGreaterThan(SEEDS / 2);
    }

    /// Tables of 0 to 9 rows, with repeated values and NULLs.
    private static void writeTables(DuckDb duckDb, Path data) {
        for (int table = 0; table < RandomQueries.TABLES; table++) {
            String file = DuckDb.literal(data.resolve("t" + table + ".parquet"));
            String rows = """
                    SELECT nullif((i * i + #) % 6, 5)::INTEGER AS a, nullif((i * 3 + #) % 5, #)::INTEGER AS b,
                      nullif(i // 2, 4 - #)::BIGINT AS c
                    FROM range(3 * #) t(i)""".replace("#", String.valueOf(table));
            duckDb.execute("COPY (" + rows + ") TO " + file);
            duckDb.execute("CREATE TABLE t" + table + " AS FROM " + file);
        }
    }

    private static Optional<String> fault(Session session, String sql, Expectation expected) throws IOException {
        try {
            return expected.difference(Configuration.answer(session, sql));
        } catch (SkeinException failure) {
            return Optional.of(failure.code() + ": " + failure.getMessage());
        }
    }
}
