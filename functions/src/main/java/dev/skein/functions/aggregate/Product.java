package dev.skein.functions.aggregate;

import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.Arrays;

/// The product of doubles, rounded at each step.
final class Product extends Accumulator {
    private double[] products = {};

    @Override
    public void add(int[] groups, int count, Vector values) {
        double[] factors = ((DoubleVector) values).values();
        for (int i = 0; i < count; i++) {
            products[groups[i]] *= factors[i];
        }
    }

    @Override
    public Vector states(int[] groups, int count, VectorBuffer into) {
        DoubleVector result = into.doubles(count);
        for (int i = 0; i < count; i++) {
            result.values()[i] = products[groups[i]];
        }
        return result;
    }

    @Override
    public long heapBytes() {
        return 8L * groupCount();
    }

    @Override
    void resize(int capacity) {
        int known = products.length;
        products = Arrays.copyOf(products, capacity);
        Arrays.fill(products, known, capacity, 1);
    }

    @Override
    void empty(int count) {
        Arrays.fill(products, 0, count, 1);
    }
}
