package dev.skein.core.vector;

import dev.skein.core.type.Value;

/// Floating-point numbers.
public final class DoubleVector extends Vector {
    private double[] values = {};

    DoubleVector() {}

    public double[] values() {
        return values;
    }

    void reset(int count) {
        if (values.length < count) {
            values = new double[capacityFor(count)];
        }
        borrowNulls(null);
    }

    @Override
    Vector gatherValues(int[] rows, int count, VectorBuffer into) {
        DoubleVector result = into.doubles(count);
        double[] source = values;
        double[] target = result.values;
        for (int i = 0; i < count; i++) {
            target[i] = source[rows[i]];
        }
        return result;
    }

    @Override
    Value presentValue(int row) {
        return new Value.Real(values[row]);
    }
}
