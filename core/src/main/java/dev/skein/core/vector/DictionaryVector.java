package dev.skein.core.vector;

import dev.skein.core.type.Value;

/// Byte strings as codes into a dictionary that many batches share.
public final class DictionaryVector extends Vector {
    private int[] codes = {};
    private Dictionary dictionary;

    DictionaryVector(Dictionary dictionary) {
        this.dictionary = dictionary;
    }

    public int[] codes() {
        return codes;
    }

    public Dictionary dictionary() {
        return dictionary;
    }

    void reset(Dictionary dictionary, int count) {
        this.dictionary = dictionary;
        if (codes.length < count) {
            codes = new int[capacityFor(count)];
        }
        borrowNulls(null);
    }

    @Override
    Vector gatherValues(int[] rows, int count, VectorBuffer into) {
        DictionaryVector result = into.codes(dictionary, count);
        int[] source = codes;
        int[] target = result.codes;
        for (int i = 0; i < count; i++) {
            target[i] = source[rows[i]];
        }
        return result;
    }

    @Override
    Value presentValue(int row) {
        return dictionary.entries().presentValue(codes[row]);
    }
}
