package dev.skein.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.skein.bench.Answer;
import dev.skein.bench.DuckDb;
import dev.skein.bench.Expectation;
import dev.skein.coordinator.Coordinator;
import dev.skein.coordinator.Session;
import dev.skein.core.SkeinException;
import dev.skein.tests.SqlFile.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/// Runs every file of `tests/sql` in every [Configuration], and compares names, types and values with DuckDB's.
class SqlFilesTest {
    @TempDir
    static Path data;

    private static DuckDb duckDb;

    @BeforeAll
    static void writeTables() throws IOException {
        duckDb = new DuckDb(1);
        SqlFile.read(Path.of("src/test/resources/tables.sql")).forEach(step -> duckDb.execute(step.sql()));
        for (List<String> row :
                duckDb.answer("SELECT table_name FROM duckdb_tables()").rows()) {
            String table = row.getFirst();
            String file = DuckDb.literal(data.resolve(table + ".parquet"));
            duckDb.execute("COPY " + table + " TO " + file + " (ROW_GROUP_SIZE 2048)");
            duckDb.execute("DROP TABLE " + table);
            duckDb.execute("CREATE VIEW " + table + " AS FROM " + file);
        }
    }

    @AfterAll
    static void closeDuckDb() {
        duckDb.close();
    }

    @TestFactory
    List<DynamicTest> answersEqualDuckDbs() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("sql"))) {
            for (Path file : files.sorted().toList()) {
                List<Step> steps = SqlFile.read(file);
                Map<Step, Expectation> expectations = askDuckDb(steps);
                for (Configuration configuration : Configuration.values()) {
                    tests.add(DynamicTest.dynamicTest(
                            file + " " + configuration,
                            () -> assertThat(faults(configuration, steps, expectations))
                                    .as("%s with %s", file, configuration)
                                    .isEmpty()));
                }
            }
        }
        return tests;
    }

    private static Map<Step, Expectation> askDuckDb(List<Step> steps) {
        Map<Step, Expectation> expectations = new HashMap<>();
        for (Step step : steps) {
            if (step.error() != null) {
                assertThatThrownBy(() -> duckDb.execute(step.sql()), "DuckDB on %s", step.sql())
                        .isInstanceOf(SkeinException.class);
            } else if (step.isQuery()) {
                Answer answer = assertDoesNotThrow(() -> duckDb.answer(step.sql()), step.sql());
                expectations.put(step, step.ordered() ? Expectation.inOrder(answer) : Expectation.inAnyOrder(answer));
            } else {
                duckDb.execute(step.sql());
            }
        }
        return expectations;
    }

    private static String faults(Configuration configuration, List<Step> steps, Map<Step, Expectation> expectations)
            throws IOException {
        StringBuilder faults = new StringBuilder();
        try (Coordinator coordinator = configuration.open(data)) {
            Session session = configuration.newSession(coordinator);
            boolean holdsTables = steps.stream().anyMatch(step -> step.sql().matches("(?s)CREATE [A-Z ]*TABLE .*"));
            for (Step step : steps) {
                Optional<String> fault = fault(session, step, expectations.get(step));
                if (step.equals(steps.getLast())) {
                    session.close();
                }
                long held = holdsTables && !step.equals(steps.getLast())
                        ? 0
                        : coordinator.workers().getFirst().memoryUsed();
                if (fault.isEmpty() && configuration == Configuration.CACHE_OFF && held != 0) {
                    fault = Optional.of(held + " bytes are still held");
                }
                fault.ifPresent(
                        what -> faults.append("\nline %d: %s\n    %s".formatted(step.line(), step.sql(), what)));
            }
            configuration.checkDistribution(coordinator);
        }
        return faults.toString();
    }

    private static Optional<String> fault(Session session, Step step, Expectation expectation) throws IOException {
        try {
            Answer answer = Configuration.answer(session, step.sql());
            if (step.error() != null) {
                return Optional.of("it did not fail with " + step.error());
            }
            return step.isQuery() ? expectation.difference(answer) : Optional.empty();
        } catch (SkeinException failure) {
            return failure.code() == step.error()
                    ? Optional.empty()
                    : Optional.of(failure.code() + ": " + failure.getMessage());
        }
    }
}
