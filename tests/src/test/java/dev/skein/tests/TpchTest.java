package dev.skein.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.bench.DuckDb;
import dev.skein.bench.Expectation;
import dev.skein.bench.Reference;
import dev.skein.bench.Tpch;
import dev.skein.cli.tpch.TpchQueries;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TpchTest {
    private static final double SCALE = 0.01;
    private static final List<Expectation> EXPECTATIONS = new ArrayList<>();

    /// Without the optimizer, a FROM list is a cross product, which in the other queries is too large to finish.
    private static final List<Integer> FEASIBLE_WITHOUT_OPTIMIZER = List.of(1, 4, 6, 11, 13, 15, 16, 20, 22);

    @TempDir
    static Path data;

    @BeforeAll
    static void askDuckDb() throws IOException {
        new Tpch(SCALE).generate(data);
        try (DuckDb duckDb = new DuckDb(2)) {
            Reference.attach(duckDb, new Tpch(SCALE), data);
            for (int number = 1; number <= TpchQueries.COUNT; number++) {
                EXPECTATIONS.add(Reference.expectation(duckDb, TpchQueries.text(number, SCALE)));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void answersEqualDuckDbs(Configuration configuration) throws IOException {
        try (Coordinator coordinator = configuration.open(data)) {
            Session session = configuration.newSession(coordinator);
            IntStream numbers = configuration == Configuration.OPTIMIZER_OFF
                    ? FEASIBLE_WITHOUT_OPTIMIZER.stream().mapToInt(Integer::intValue)
                    : IntStream.rangeClosed(1, TpchQueries.COUNT);
            Assertions.assertAll(numbers.mapToObj(number -> () -> {
                var answer = Assertions.assertDoesNotThrow(
                        () -> Configuration.answer(session, TpchQueries.text(number, SCALE)), "Q" + number);
                assertThat(EXPECTATIONS.get(number - 1).difference(answer))
                        .as("Q%d", number)
                        .isEmpty();
            }));
            configuration.checkDistribution(coordinator);
        }
    }

    @Test
    void benchmarkChecksAnswersAndPrintsEveryMode() throws IOException {
        Launcher.Outcome outcome = Launcher.run(
                Map.of(),
                "bench",
                "tpch",
                "--scale=0.01",
                "--data=" + data,
                "--queries=3,6",
                "--warmups=1",
                "--runs=1");
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.status()).isZero();
        assertThat(outcome.out())
                .containsPattern("first +warm +cache-off +duckdb-parquet +duckdb-tables")
                .containsPattern("\nQ3( +[\\d.]+){9}\nQ6( +[\\d.]+){9}\ngeomean( +[\\d.]+){9}\n")
                .contains("Every answer equals DuckDB's", "Median warm planning", "longest collector pause");
    }
}
