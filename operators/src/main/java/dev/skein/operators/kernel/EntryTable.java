package dev.skein.operators.kernel;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Dictionary;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A term's value for every entry of a dictionary, and in one more row its value for NULL.
final class EntryTable {
    private final Term term;
    private final Scope scope;
    private final Node node;
    private final VectorBuffer entryBuffer = new VectorBuffer();
    private final VectorBuffer valueBuffer = new VectorBuffer();
    private int[] indexes = {};
    private int size;
    private Vector values = valueBuffer.longs(0);
    private boolean @Nullable [] nulls;
    private boolean someEntryGivesNull;
    private @Nullable Dictionary texts;
    private byte[] passes = {};

    EntryTable(Term term, long fuseAfterRows) {
        this.term = term;
        scope = new Scope(fuseAfterRows);
        node = scope.create(term);
    }

    void fill(Dictionary dictionary) {
        size = dictionary.size();
        int count = size + 1;
        indexes = Vectors.withRoom(indexes, count);
        indexes[Vectors.selectAll(size, indexes)] = 0;
        Vector entries = dictionary.entries().gather(indexes, count, entryBuffer);
        entries.createNulls(count)[size] = true;
        Vector[] columns = new Vector[term.soleTextColumn() + 1];
        Arrays.fill(columns, entries);
        scope.moveTo(Batch.of(count, columns));
        indexes[size] = size;
        values = node.gather(indexes, count, valueBuffer);
        nulls = values.nulls();
        someEntryGivesNull = false;
        for (int code = 0; code < size; code++) {
            someEntryGivesNull |= values.isNull(code);
        }
        if (term.type.layout() == Layout.BYTES) {
            texts = new Dictionary(copy(new VectorBuffer().asBytes(values, count), count), count);
        } else if (term.type.equals(Type.BOOLEAN)) {
            long[] truth = ((LongVector) values).values();
            passes = new byte[count];
            for (int code = 0; code < count; code++) {
                passes[code] = values.isNull(code) ? 0 : (byte) truth[code];
            }
        }
    }

    Vector lookUp(DictionaryVector column, int count, VectorBuffer into) {
        int[] rows = rowsOf(column, count);
        boolean[] mask = someEntryGivesNull || column.nulls() != null ? nulls : null;
        if (texts == null) {
            values.borrowNulls(mask);
            return values.gather(rows, count, into);
        }
        DictionaryVector result = into.codes(texts, count);
        System.arraycopy(rows, 0, result.codes(), 0, count);
        if (mask != null) {
            boolean[] target = result.createNulls(count);
            for (int i = 0; i < count; i++) {
                target[i] = mask[rows[i]];
            }
        }
        return result;
    }

    int select(DictionaryVector column, int count, int[] selected) {
        int[] rows = rowsOf(column, count);
        byte[] table = passes;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            selected[kept] = i;
            kept += table[rows[i]];
        }
        return kept;
    }

    private int[] rowsOf(DictionaryVector column, int count) {
        int[] codes = column.codes();
        boolean[] mask = column.nulls();
        if (mask == null) {
            return codes;
        }
        indexes = Vectors.withRoom(indexes, count);
        for (int i = 0; i < count; i++) {
            indexes[i] = mask[i] ? size : codes[i];
        }
        return indexes;
    }

    /// The values may be slices of the source's entries, whose memory lives only as long as the current batch.
    private static BytesVector copy(BytesVector source, int count) {
        BytesVector copy = new VectorBuffer().bytes(count);
        for (int row = 0; row < count; row++) {
            copy.set(row, source.data(), source.starts()[row], source.lengths()[row]);
        }
        return copy;
    }
}
