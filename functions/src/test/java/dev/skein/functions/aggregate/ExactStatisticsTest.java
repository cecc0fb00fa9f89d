package dev.skein.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ExactStatisticsTest {
    private static final MathContext PRECISE = new MathContext(2000);

    @Test
    void aQuotientIsRoundedAsTheProcessorDoes() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 20_000; round++) {
            double top = Math.scalb(random.nextDouble(0.5, 1), random.nextInt(-1070, 1020));
            double bottom = -Math.scalb(random.nextDouble(0.5, 1), random.nextInt(-60, 60));
            assertThat(Exact.of(top).over(Exact.of(bottom))).isEqualTo(top / bottom);
        }
    }

    @Test
    void meansAndVariancesAreRoundedOnce() {
        SplittableRandom random = new SplittableRandom(2);
        for (int round = 0; round < 300; round++) {
            double centre = round % 2 == 0 ? 0 : 1e14;
            double[] values =
                    random.doubles(2 + round % 40, centre - 1, centre + 1).toArray();
            BigDecimal count = BigDecimal.valueOf(values.length);
            BigDecimal sum = BigDecimal.ZERO;
            BigDecimal squares = BigDecimal.ZERO;
            for (double value : values) {
                sum = sum.add(new BigDecimal(value));
                squares = squares.add(new BigDecimal(value).pow(2));
            }
            assertThat(aggregate("avg", values))
                    .isEqualTo(sum.divide(count, PRECISE).doubleValue());
            assertThat(aggregate("var_pop", values))
                    .isEqualTo(squares.multiply(count)
                            .subtract(sum.pow(2))
                            .divide(count.pow(2), PRECISE)
                            .doubleValue());
        }
    }

    private static double aggregate(String name, double[] values) {
        Aggregate aggregate = Aggregates.define(name, List.of(Type.DOUBLE));
        Vector column = new VectorBuffer()
                .of(
                        Layout.DOUBLE,
                        Arrays.stream(values).<Value>mapToObj(Value.Real::new).toList());
        Vector[] states = aggregate.states().stream()
                .map(state -> {
                    Accumulator accumulator = state.newAccumulator();
                    accumulator.grow(1);
                    accumulator.add(
                            new int[values.length], state.kind() == State.Kind.NULLS ? 0 : values.length, column);
                    return accumulator.states(new int[1], 1, new VectorBuffer());
                })
                .toArray(Vector[]::new);
        return ((DoubleVector) aggregate.finisher().finish(states, 1, new VectorBuffer())).values()[0];
    }
}
