package dev.skein.core.type;

import java.util.Arrays;

/// SQL's order of two values of one type, which is not INTERVAL. Neither is NULL.
public final class ValueOrder {
    private ValueOrder() {}

    public static int compare(Value left, Value right) {
        return switch (left) {
            case Value.Real(double number) -> Double.compare(number + 0.0, ((Value.Real) right).value() + 0.0);
            case Value.Bytes(byte[] text) -> Arrays.compareUnsigned(text, ((Value.Bytes) right).value());
            default -> {
                int order = Long.compare(high(left), high(right));
                yield order != 0 ? order : Long.compareUnsigned(low(left), low(right));
            }
        };
    }

    private static long high(Value value) {
        return value instanceof Value.Wide wide ? wide.high() : low(value) >> 63;
    }

    private static long low(Value value) {
        return value instanceof Value.Wide wide ? wide.low() : ((Value.Int) value).value();
    }
}
