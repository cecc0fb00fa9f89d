package dev.skein.operators.kernel;

import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.functions.define.Range;
import java.util.Arrays;
import java.util.List;

/// IS NULL, which looks at nothing but the mask.
final class NullTestNode extends Node {
    private final Node argument;

    NullTestNode(Scope scope, Term term) {
        super(scope, term);
        argument = scope.node(term.arguments.getFirst());
    }

    @Override
    Vector compute(int count) {
        boolean[] nulls = argument.value().nulls();
        LongVector result = buffer.longs(count);
        long[] values = result.values();
        if (nulls == null) {
            Arrays.fill(values, 0, count, 0);
            return Vectors.bound(result, Range.FALSE);
        }
        for (int i = 0; i < count; i++) {
            values[i] = nulls[i] ? 1 : 0;
        }
        return Vectors.bound(result, Range.TRUTH);
    }

    @Override
    String describe() {
        return "is null";
    }

    @Override
    List<Node> parts() {
        return List.of(argument);
    }
}
