package dev.skein.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.VectorBuffer;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FloatSumTest {
    /// Adds the values in `parts` accumulators, and merges those.
    private static double sum(int parts, double... values) {
        int[] groups = new int[values.length];
        FloatSum total = new FloatSum(1);
        total.grow(1);
        for (int part = 0; part < parts; part++) {
            double[] share =
                    Arrays.copyOfRange(values, values.length * part / parts, values.length * (part + 1) / parts);
            DoubleVector vector = new VectorBuffer().doubles(share.length);
            System.arraycopy(share, 0, vector.values(), 0, share.length);
            FloatSum partial = new FloatSum(1);
            partial.grow(1);
            partial.add(groups, share.length, vector);
            total.add(groups, 1, partial.states(groups, 1, new VectorBuffer()));
        }
        BytesVector state = (BytesVector) total.states(groups, 1, new VectorBuffer());
        return FloatSum.round(state.data(), state.starts()[0], state.lengths()[0]);
    }

    @Test
    void isTheExactSumRoundedOnceHoweverItIsDivided() {
        Random random = new Random(7);
        for (int round = 0; round < 200; round++) {
            int spread = 1 + random.nextInt(round % 2 == 0 ? 40 : 1000);
            int centre = round % 5 == 0 ? -1060 : 0;
            double[] values = new double[1 + random.nextInt(100)];
            BigDecimal exact = BigDecimal.ZERO;
            for (int i = 0; i < values.length; i++) {
                values[i] = i % 7 == 6
                        ? -values[i - 3]
                        : Math.scalb(random.nextDouble() - 0.5, centre + random.nextInt(-spread, spread));
                exact = exact.add(new BigDecimal(values[i]));
            }
            assertThat(sum(1 + random.nextInt(5), values)).as("round %d", round).isEqualTo(exact.doubleValue());
        }
    }

    @Test
    void survivesAnOverflowThatCancelsAndKeepsInfinities() {
        assertThat(sum(1, Double.MAX_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE))
                .isEqualTo(Double.MAX_VALUE);
        assertThat(sum(2, 1, Double.NEGATIVE_INFINITY)).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(sum(2, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)).isNaN();
    }
}
