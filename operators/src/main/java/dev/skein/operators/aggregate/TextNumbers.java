package dev.skein.operators.aggregate;

import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Dictionary;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.StringTable;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Numbers the distinct values of a text key. A dictionary's entry is looked up once, when a row first uses it.
final class TextNumbers {
    private static final int UNKNOWN = -1;
    /// So few texts are handed on as a dictionary.
    private static final int MAX_CODED = 256;

    private final StringTable table = new StringTable();
    private @Nullable Dictionary known;
    private int[] numbersByCode = {};
    private @Nullable Dictionary own;

    void number(Vector vector, int count, LongVector numbers) {
        if (vector instanceof DictionaryVector coded) {
            numberCodes(coded, count, numbers.values());
        } else {
            table.intern((BytesVector) vector, count, numbers.values());
        }
        numbers.setBounds(0, table.size() - 1L);
    }

    private void numberCodes(DictionaryVector coded, int count, long[] numbers) {
        Dictionary dictionary = coded.dictionary();
        if (dictionary != known) {
            known = dictionary;
            if (numbersByCode.length < dictionary.size()) {
                numbersByCode = new int[dictionary.size()];
            }
            Arrays.fill(numbersByCode, 0, dictionary.size(), UNKNOWN);
        }
        int[] codes = coded.codes();
        if (translate(numbersByCode, codes, count, numbers)) {
            return;
        }
        BytesVector entries = dictionary.entries();
        for (int i = 0; i < count; i++) {
            int code = codes[i];
            if (numbersByCode[code] == UNKNOWN) {
                numbersByCode[code] = table.intern(entries.data(), entries.starts()[code], entries.lengths()[code]);
            }
            numbers[i] = numbersByCode[code];
        }
    }

    /// False if a code has no number yet.
    private static boolean translate(int[] numbersByCode, int[] codes, int count, long[] numbers) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            int number = numbersByCode[codes[i]];
            numbers[i] = number;
            signs |= number;
        }
        return signs >= 0;
    }

    Vector texts(long[] numbers, int count, VectorBuffer into) {
        if (table.size() > MAX_CODED) {
            return table.strings(numbers, count, into);
        }
        if (own == null || own.size() != table.size()) {
            own = table.dictionary();
        }
        DictionaryVector result = into.codes(own, count);
        for (int i = 0; i < count; i++) {
            result.codes()[i] = (int) numbers[i];
        }
        return result;
    }

    long heapBytes() {
        return table.heapBytes();
    }

    void clear() {
        table.clear();
        known = null;
        own = null;
    }
}
