package dev.skein.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.bench.Answer;
import dev.skein.bench.DuckDb;
import dev.skein.bench.Expectation;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.Session;
import dev.skein.core.SkeinException;
import dev.skein.tests.fuzz.RandomQueries;
import dev.skein.tests.fuzz.RandomTables;
import dev.skein.tests.fuzz.Shrinker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Compares random queries with DuckDB: embedded, with the optimizer off, and on three workers.
/// `-Dseeds=N` and `-DfirstSeed=N` run others. A seed decides both its query and its tables.
class FuzzTest {
    private static final int SEEDS = Integer.getInteger("seeds", 150);
    private static final long FIRST_SEED = Long.getLong("firstSeed", 0);
    private static final int SEEDS_PER_DATA = 200;
    private static final int MAX_FAULTS = 12;
    private static final List<Configuration> CONFIGURATIONS =
            List.of(Configuration.DEFAULT, Configuration.OPTIMIZER_OFF, Configuration.THREE_WORKERS);

    private final List<String> faults = new ArrayList<>();
    private final Map<String, Integer> counts = new TreeMap<>();

    @Test
    void answersEqualDuckDbs(@TempDir Path folder) throws IOException {
        long end = FIRST_SEED + SEEDS;
        for (long seed = FIRST_SEED; seed < end && faults.size() < MAX_FAULTS; ) {
            long dataSeed = seed / SEEDS_PER_DATA;
            long next = Math.min(end, (dataSeed + 1) * SEEDS_PER_DATA);
            Path data = Files.createDirectory(folder.resolve("data" + dataSeed));
            try (DuckDb duckDb = new DuckDb(1)) {
                writeTables(duckDb, data, dataSeed);
                compare(duckDb, data, seed, next);
            }
            seed = next;
            System.out.println("Seeds " + FIRST_SEED + " to " + (next - 1) + ": " + counts);
        }
        assertThat(faults.size()).as("differences, each printed above").isZero();
        assertThat(counts.getOrDefault("compared", 0)).isGreaterThanOrEqualTo(SEEDS / 2);
    }

    @Test
    void shrinkingKeepsWhatFails() {
        String marked = "SELECT ⟦INTEGER¦(⟦INTEGER¦bad⟧ + ⟦INTEGER¦good⟧)⟧ FROM t⟦?¦ WHERE x⟧";
        assertThat(Shrinker.shrink(marked, sql -> sql.contains("bad"))).isEqualTo("SELECT bad FROM t");
    }

    private void compare(DuckDb duckDb, Path data, long start, long end) throws IOException {
        try (Coordinator embedded = Configuration.DEFAULT.open(data);
                Coordinator cluster = Configuration.THREE_WORKERS.open(data)) {
            List<Session> sessions = new ArrayList<>();
            for (Configuration configuration : CONFIGURATIONS) {
                sessions.add(configuration.newSession(configuration.isDistributed() ? cluster : embedded));
            }
            for (long seed = start; seed < end && faults.size() < MAX_FAULTS; seed++) {
                counts.merge(check(duckDb, sessions, seed), 1, Integer::sum);
            }
            LocalCluster.shared().awaitIdle();
        }
    }

    /// Returns the heading under which the seed is counted.
    private String check(DuckDb duckDb, List<Session> sessions, long seed) {
        String marked = new RandomQueries(seed).query();
        String sql = Shrinker.sql(marked);
        Optional<Expectation> expected = ask(duckDb, sql);
        if (expected.isEmpty()) {
            return "refused by DuckDB";
        }
        for (int index = 0; index < sessions.size(); index++) {
            Session session = sessions.get(index);
            Optional<String> difference = difference(session, sql, expected.get());
            if (difference.isEmpty()) {
                continue;
            }
            if (difference.get().startsWith("UNSUPPORTED")) {
                return "refused by Skein: "
                        + difference.get().replaceAll("UNSUPPORTED: | (is|are) not supported.*", "");
            }
            if (agreesUnoptimized(duckDb, session, sql)) {
                return "DuckDB agrees only without its optimizer";
            }
            String small = Shrinker.shrink(
                    marked, candidate -> fault(duckDb, session, candidate).isPresent());
            faults.add("seed %d, %s: %s\n    %s"
                    .formatted(
                            seed,
                            CONFIGURATIONS.get(index),
                            small,
                            fault(duckDb, session, small).orElse(difference.get())));
            System.out.println(faults.getLast());
            return "different";
        }
        return "compared";
    }

    private static Optional<String> fault(DuckDb duckDb, Session session, String sql) {
        return ask(duckDb, sql)
                .flatMap(expected -> difference(session, sql, expected))
                .filter(difference ->
                        !difference.startsWith("UNSUPPORTED") && !agreesUnoptimized(duckDb, session, sql));
    }

    /// Where DuckDB contradicts itself, its optimizer is the suspect.
    private static boolean agreesUnoptimized(DuckDb duckDb, Session session, String sql) {
        duckDb.execute("PRAGMA disable_optimizer");
        Optional<Expectation> expected = ask(duckDb, sql);
        duckDb.execute("PRAGMA enable_optimizer");
        return expected.isPresent() && difference(session, sql, expected.get()).isEmpty();
    }

    /// DuckDB refuses some correlations under outer joins, and most of what shrinking breaks.
    private static Optional<Expectation> ask(DuckDb duckDb, String sql) {
        try {
            return Optional.of(Expectation.inAnyOrder(duckDb.answer(sql)));
        } catch (SkeinException _) {
            return Optional.empty();
        }
    }

    private static Optional<String> difference(Session session, String sql, Expectation expected) {
        try {
            Answer answer = Configuration.answer(session, sql);
            return expected.difference(answer);
        } catch (SkeinException failure) {
            return Optional.of(failure.code() + ": " + failure.getMessage());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void writeTables(DuckDb duckDb, Path data, long seed) {
        for (int table = 0; table < RandomTables.COUNT; table++) {
            String file = DuckDb.literal(data.resolve("t" + table + ".parquet"));
            duckDb.execute("COPY (" + RandomTables.rows(table, seed) + ") TO " + file);
            duckDb.execute("CREATE TABLE t" + table + " AS FROM " + file);
        }
    }
}
