package dev.skein.planner.bind;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.planner.syntax.Limits;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest {
    static Stream<Named<String>> large() {
        int nesting = Limits.NESTING;
        return Stream.of(
                Named.of("IN list", "SELECT 1 FROM items WHERE big IN (" + series(20_000, ", ", n -> "" + n) + ")"),
                Named.of("OR chain", "SELECT " + series(5_000, " OR ", n -> "id = " + n) + " FROM items"),
                Named.of("AND chain", "SELECT " + series(5_000, " AND ", n -> "id <> " + n) + " FROM items"),
                Named.of("UNION chain", series(3_000, " UNION ", n -> "SELECT " + n + " AS n")),
                Named.of("VALUES", "VALUES " + series(10_000, ", ", n -> "(" + n + ")")),
                Named.of("sum", "SELECT 1" + " + 1".repeat(Limits.DEPTH)),
                Named.of("parentheses", "SELECT " + "(".repeat(nesting) + "1" + ")".repeat(nesting)),
                Named.of("calls", "SELECT " + "abs(".repeat(nesting) + "1" + ")".repeat(nesting)),
                Named.of("subqueries", "SELECT " + "(SELECT ".repeat(nesting) + "1" + ")".repeat(nesting)),
                Named.of("derived tables", "FROM (".repeat(nesting) + "SELECT 1" + ")".repeat(nesting)),
                Named.of("doubling CTEs", commonTables(60)));
    }

    @ParameterizedTest
    @MethodSource("large")
    void bindsWhatIsWithinTheLimits(String sql) {
        assertThat(new TestCatalog().bind(sql).names()).hasSize(1);
    }

    static Stream<Named<String>> tooLarge() {
        int many = 20_000;
        return Stream.of(
                Named.of("parentheses", "SELECT " + "(".repeat(many) + "1" + ")".repeat(many)),
                Named.of("CASE", "SELECT " + "CASE WHEN true THEN ".repeat(many) + "1" + " END".repeat(many)),
                Named.of("NOT", "SELECT " + "NOT ".repeat(many) + "true"),
                Named.of("minus", "SELECT " + "- ".repeat(many) + "1"),
                Named.of("sum", "SELECT 1" + " + 1".repeat(many)),
                Named.of("casts", "SELECT 1" + "::INT".repeat(many)),
                Named.of("IS NULL", "SELECT 1" + " IS NULL".repeat(many)),
                Named.of("EXPLAIN", "EXPLAIN ".repeat(many) + "SELECT 1"),
                Named.of("joins", "FROM parts" + ", parts".repeat(many)),
                Named.of("nested joins", "FROM parts" + " JOIN parts".repeat(many) + " ON true".repeat(many)),
                Named.of("set operators", "SELECT 1" + " UNION SELECT 1 EXCEPT SELECT 1".repeat(1_000)),
                Named.of("chain of CTEs", commonTables(1_000)),
                Named.of(
                        "doubling aliases",
                        "SELECT 1 AS a0, " + series(60, ", ", n -> "a%d + a%d AS a%d".formatted(n, n, n + 1))),
                Named.of("doubling BETWEEN", "SELECT true" + " BETWEEN true AND true".repeat(60)),
                Named.of(
                        "doubling views",
                        "CREATE VIEW v0 AS SELECT 1;"
                                + series(
                                        60,
                                        ";",
                                        n -> "CREATE VIEW v%d AS SELECT 1 FROM v%d, v%d".formatted(n + 1, n, n))));
    }

    @ParameterizedTest
    @MethodSource("tooLarge")
    void refusesTheRestByAStatedLimit(String sql) {
        assertThatThrownBy(() -> new TestCatalog().bind(sql))
                .hasMessageContaining("at line")
                .isInstanceOfSatisfying(
                        SkeinException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
    }

    private static String commonTables(int count) {
        String tables = series(count, ", ", n -> "c%d AS (SELECT 1 FROM c%d a, c%d b)".formatted(n + 1, n, n));
        return "WITH c0 AS (SELECT 1), " + tables + " FROM c" + count;
    }

    private static String series(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(separator));
    }
}
