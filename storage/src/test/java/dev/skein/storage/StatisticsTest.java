package dev.skein.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.skein.core.plan.ColumnStatistics;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LongVector;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StatisticsTest extends StorageFixture {
    @Test
    void estimatesEachKindOfColumnFromAPartOfTheTable() {
        limitCache(0);
        Table table = open(write("t", """
                SELECT i * 5 AS key, i // 4 * 9 AS clustered, (hash(i) % 200000 * 7)::BIGINT AS reference,
                    'v' || hash(i) % 25 AS label, CASE WHEN i % 4 > 0 THEN i / 2 END AS sparse
                FROM range(2000000) r(i)"""));
        double[] distinct = {2_000_000, 500_000, 200_000, 25, 1_500_000};
        for (int column = 0; column < distinct.length; column++) {
            assertThat(table.statistics(column).distinctCount()).isCloseTo(distinct[column], withinPercentage(10));
        }
        assertThat(table.statistics(0).min()).isEqualTo(new Value.Int(0));
        assertThat(table.statistics(0).max()).isEqualTo(new Value.Int(9_999_995));
        assertThat(table.statistics(4).nullFraction()).isCloseTo(0.25, within(0.01));

        Batch sample = table.sample();
        assertThat(sample.rowCount()).isEqualTo(Batch.MAX_ROWS);
        long[] keys = Arrays.copyOf(((LongVector) sample.column(0)).values(), sample.rowCount());
        for (int row = 0; row < keys.length; row++) {
            assertThat(sample.column(1).value(row)).isEqualTo(new Value.Int(keys[row] / 20 * 9));
        }
        assertThat(Arrays.stream(keys).filter(key -> key < 3_000_000).count() / 2048.0)
                .isCloseTo(0.3, within(0.1));
        assertThat(open(path("t")).sample().column(0)).isSameAs(sample.column(0));
    }

    @Test
    void isExactForASmallTable() {
        Table table = open(write("t", "FROM (VALUES ('b'), ('a'), (NULL), ('b'))"));
        assertThat(table.statistics(0)).isEqualTo(new ColumnStatistics(2, 0.25, Value.text("a"), Value.text("b")));
        assertThat(table.sample().rowCount()).isEqualTo(4);
    }

    @Test
    void describesAnEmptyTable() {
        Table table = open(write("t", "SELECT 1 AS a WHERE false"));
        assertThat(table.statistics(0)).isEqualTo(new ColumnStatistics(1, 0, Value.NULL, Value.NULL));
        assertThat(table.sample().column(0).nulls()).isNull();
    }
}
