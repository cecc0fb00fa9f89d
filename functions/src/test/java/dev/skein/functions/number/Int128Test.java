package dev.skein.functions.number;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class Int128Test {
    private final Random random = new Random(1);

    @Test
    void agreesWithBigInteger() {
        for (int i = 0; i < 20_000; i++) {
            BigInteger left = next();
            BigInteger right = next();
            long leftHigh = Int128.high(left);
            long leftLow = left.longValue();
            long rightHigh = Int128.high(right);
            long rightLow = right.longValue();
            int precision = 1 + random.nextInt(38);
            assertThat(Int128.toBigInteger(leftHigh, leftLow)).isEqualTo(left);
            assertThat(Int128.toDouble(leftHigh, leftLow)).isEqualTo(left.doubleValue());
            assertThat(Int128.fitsPrecision(leftHigh, leftLow, precision))
                    .isEqualTo(left.abs().toString().length() <= precision);
            assertThat(Integer.signum(Int128.compare(leftHigh, leftLow, rightHigh, rightLow)))
                    .isEqualTo(left.compareTo(right));
            assertThat(Int128.addHigh(leftHigh, leftLow, rightHigh, rightLow)).isEqualTo(Int128.high(left.add(right)));
            assertThat(Int128.subtractHigh(leftHigh, leftLow, rightHigh, rightLow))
                    .isEqualTo(Int128.high(left.subtract(right)));
            assertThat(Int128.multiplyHigh(leftHigh, leftLow, rightHigh, rightLow))
                    .isEqualTo(Int128.high(left.multiply(right)));
            assertThat(Int128.multiplyOverflows(leftHigh, leftLow, rightHigh, rightLow))
                    .isEqualTo(left.multiply(right).bitLength() > 127);
        }
    }

    /// Any length, and often next to a power of two.
    private BigInteger next() {
        int bits = random.nextInt(128);
        BigInteger magnitude = random.nextBoolean()
                ? new BigInteger(bits, random)
                : BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.valueOf(bits == 127 ? 1 : random.nextInt(2)));
        return random.nextBoolean() ? magnitude : magnitude.not();
    }
}
