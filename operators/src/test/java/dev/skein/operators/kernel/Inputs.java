package dev.skein.operators.kernel;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Dictionary;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.LazyBatch;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Presents values in the forms that vectors can take.
final class Inputs {
    private Inputs() {}

    /// A compact batch has dictionaries, bounds, and 64 bits wherever they suffice. Either form has hostile numbers at
    /// its NULL rows, and a dictionary holds the values of all rows, chosen or not.
    static Batch of(List<Type> types, List<List<Value>> columns, List<Integer> rows, boolean compact) {
        return new LazyBatch() {
            {
                reset(rows.size());
            }

            @Override
            protected Vector fetch(int column, VectorBuffer into) {
                return vector(types.get(column).layout(), columns.get(column), rows, compact, into);
            }

            @Override
            protected Vector fetch(int column, int[] chosen, int count, VectorBuffer into) {
                return column(column).gather(chosen, count, into);
            }
        };
    }

    static List<Value> values(Vector vector, int count) {
        return IntStream.range(0, count).mapToObj(vector::value).toList();
    }

    private static Vector vector(
            Layout layout, List<Value> all, List<Integer> rows, boolean compact, VectorBuffer into) {
        List<Value> values = rows.stream().map(all::get).toList();
        if (compact && layout == Layout.BYTES) {
            return coded(all, values, into);
        }
        boolean narrow = compact && layout == Layout.WIDE && values.stream().noneMatch(Value.Wide.class::isInstance);
        Vector vector = into.of(narrow ? Layout.LONG : layout, values);
        if (vector instanceof LongVector longs) {
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (int row = 0; row < values.size(); row++) {
                if (longs.isNull(row)) {
                    longs.values()[row] = new long[] {Long.MIN_VALUE, 0, -1, Long.MAX_VALUE}[row % 4];
                } else {
                    min = Math.min(min, longs.values()[row]);
                    max = Math.max(max, longs.values()[row]);
                }
            }
            if (compact && min <= max) {
                longs.setBounds(min, max);
            }
        }
        return vector;
    }

    private static Vector coded(List<Value> all, List<Value> values, VectorBuffer into) {
        List<Value> entries = new ArrayList<>(
                all.stream().filter(value -> !value.isNull()).distinct().toList());
        entries.add(Value.text("unused"));
        var dictionary = new Dictionary((BytesVector) new VectorBuffer().of(Layout.BYTES, entries), entries.size());
        DictionaryVector vector = into.codes(dictionary, values.size());
        boolean[] nulls = values.contains(Value.NULL) ? vector.createNulls(values.size()) : new boolean[values.size()];
        for (int row = 0; row < values.size(); row++) {
            nulls[row] = values.get(row).isNull();
            vector.codes()[row] = nulls[row] ? entries.size() - 1 : entries.indexOf(values.get(row));
        }
        return vector;
    }
}
