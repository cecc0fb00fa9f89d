package dev.skein.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReferenceTest {
    @AutoClose
    private final DuckDb duckDb = new DuckDb(1);

    @Test
    void withoutAnOrderAnyRowsOfTheWholeAnswerAreRight() {
        String query = "SELECT i FROM range(5000) t(i) LIMIT 2";
        assertThat(accepts(query, 4999, 3)).isTrue();
        assertThat(accepts(query, 4999, 5000)).isFalse();
        assertThat(accepts(query, 4999, 4999)).isFalse();
        assertThat(accepts(query, 3, 3)).isFalse();
    }

    @Test
    void tiesFollowAKeyThatTheAnswerLacks() {
        String query = "SELECT i FROM range(9000) t(i) ORDER BY least(i // 4000, 5) DESC LIMIT 2 OFFSET 999";
        assertThat(accepts(query, 8000, 7999)).isTrue();
        assertThat(accepts(query, 8999, 4000)).isTrue();
        assertThat(accepts(query, 7999, 8000)).isFalse();
        assertThat(accepts(query, 8000, 8001)).isFalse();
        assertThat(accepts(query, 8000, 3999)).isFalse();
    }

    private boolean accepts(String query, int... values) {
        Answer answer = new Answer(
                List.of(new Answer.Column("i", "BIGINT")),
                Arrays.stream(values).mapToObj(value -> List.of("" + value)).toList());
        return Reference.expectation(duckDb, query, List.of(answer))
                .difference(answer)
                .isEmpty();
    }
}
