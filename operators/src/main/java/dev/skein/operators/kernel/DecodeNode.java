package dev.skein.operators.kernel;

import dev.skein.core.vector.Dictionary;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import java.util.List;

/// Presents computed codes as the text that they stand for.
final class DecodeNode extends Node {
    private final Node argument;
    private final Dictionary dictionary;

    DecodeNode(Scope scope, Term term, Dictionary dictionary) {
        super(scope, term);
        this.dictionary = dictionary;
        argument = scope.node(term.arguments.getFirst());
    }

    @Override
    Vector compute(int count) {
        LongVector chosen = (LongVector) argument.value();
        DictionaryVector result = buffer.codes(dictionary, count);
        long[] values = chosen.values();
        int[] codes = result.codes();
        int last = dictionary.size() - 1;
        for (int i = 0; i < count; i++) {
            // A NULL row's number is arbitrary, but its code must be valid.
            codes[i] = Math.max(0, Math.min(last, (int) values[i]));
        }
        result.borrowNulls(chosen.nulls());
        return result;
    }

    @Override
    String describe() {
        return "one of " + dictionary.size() + " literals, by code";
    }

    @Override
    List<Node> parts() {
        return List.of(argument);
    }
}
