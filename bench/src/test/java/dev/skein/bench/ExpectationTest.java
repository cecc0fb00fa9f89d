package dev.skein.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExpectationTest {
    private static final List<Answer.Column> COLUMNS = List.of(
            new Answer.Column("key", "DECIMAL(15,2)"),
            new Answer.Column("name", "VARCHAR"),
            new Answer.Column("mean", "DOUBLE"));

    private final Expectation topThree = new Expectation(
            answer("3.00 a 1.0", "2.00 b 2.0", "2.00 c nan", "2.00 d 4.0", "1.00 e 5.0"), List.of(0), 3);

    @Test
    void anyOfTheTiedRowsMayBeKeptInAnyOrder() {
        assertThat(topThree.difference(answer("3.00 a 1.0", "2.00 d 4.0", "2.00 c nan")))
                .isEmpty();
    }

    @Test
    void rowsMustNotBeRepeatedInventedReorderedOrMissing() {
        assertThat(topThree.difference(answer("3.00 a 1.0", "2.00 b 2.0", "2.00 b 2.0")))
                .isPresent();
        assertThat(topThree.difference(answer("3.00 a 1.0", "2.00 b 2.0", "2.00 x 4.0")))
                .isPresent();
        assertThat(topThree.difference(answer("3.00 a 1.0", "2.00 b 2.0", "1.00 e 5.0")))
                .isPresent();
        assertThat(topThree.difference(answer("2.00 b 2.0", "3.00 a 1.0", "2.00 d 4.0")))
                .isPresent();
        assertThat(topThree.difference(answer("3.00 a 1.0", "2.00 b 2.0"))).contains("there are 2 rows, not 3");
    }

    @Test
    void onlyFloatingPointColumnsMayRound() {
        Expectation one = Expectation.inAnyOrder(answer("1000000000000.00 a 1.0"));
        assertThat(one.difference(answer("1000000000000.00 a 1.0000000000001"))).isEmpty();
        assertThat(one.difference(answer("1000000000000.00 a 1.00001"))).isPresent();
        assertThat(one.difference(answer("1000000000000.00 a inf"))).isPresent();
        assertThat(one.difference(answer("1000000000000.01 a 1.0"))).isPresent();
    }

    @Test
    void typesMustMatch() {
        Answer narrower = new Answer(List.of(new Answer.Column("x", "INTEGER")), List.of());
        Answer wider = new Answer(List.of(new Answer.Column("x", "BIGINT")), List.of());
        assertThat(Expectation.inOrder(wider).difference(narrower)).isPresent();
    }

    private static Answer answer(String... rows) {
        return new Answer(
                COLUMNS,
                Arrays.stream(rows).map(row -> List.of(row.split(" ", -1))).toList());
    }
}
