package dev.skein.exchange.spool;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Dictionary;
import dev.skein.core.vector.DictionaryVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.ColumnShape.Form;
import org.jspecify.annotations.Nullable;

/// Collects a text column as codes of the spool's dictionary while that works, and as bytes from then on.
final class TextBuffer extends ColumnBuffer {
    private final SharedDictionary shared;
    private final VectorBuffer buffer = new VectorBuffer();
    private final VectorBuffer scratch = new VectorBuffer();
    private final int[] codes = new int[Batch.MAX_ROWS];
    private @Nullable BytesVector plain;
    private long plainBytes;
    private @Nullable Dictionary translated;
    private int @Nullable [] translation;

    TextBuffer(SharedDictionary shared) {
        this.shared = shared;
    }

    @Override
    void appendValues(Vector vector, int count, int filled) {
        if (plain == null) {
            if (appendCodes(vector, count, filled)) {
                return;
            }
            BytesVector target = buffer.bytes(Batch.MAX_ROWS);
            if (filled > 0) {
                appendBytes(values(filled), filled, target, 0);
            }
            plain = target;
        }
        appendBytes(vector, count, plain, filled);
    }

    private boolean appendCodes(Vector vector, int count, int filled) {
        if (vector instanceof DictionaryVector coded) {
            if (coded.dictionary() != translated) {
                translated = coded.dictionary();
                translation = shared.codesOf(translated);
            }
            int[] table = translation;
            int[] source = coded.codes();
            for (int i = 0; table != null && i < count; i++) {
                codes[filled + i] = table[source[i]];
            }
            return table != null;
        }
        int[] rowCodes = shared.codesOf((BytesVector) vector, count);
        if (rowCodes != null) {
            System.arraycopy(rowCodes, 0, codes, filled, count);
        }
        return rowCodes != null;
    }

    private void appendBytes(Vector vector, int count, BytesVector target, int filled) {
        BytesVector source = scratch.asBytes(vector, count);
        for (int i = 0; i < count; i++) {
            int length = source.isNull(i) ? 0 : source.lengths()[i];
            target.set(filled + i, source.data(), source.starts()[i], length);
            plainBytes += length;
        }
    }

    @Override
    Vector values(int count) {
        if (plain != null) {
            return plain;
        }
        DictionaryVector coded = buffer.codes(shared.snapshot(), count);
        System.arraycopy(codes, 0, coded.codes(), 0, count);
        return coded;
    }

    @Override
    ColumnShape shape(Vector vector, int count) {
        int[] lengths = scratch.asBytes(vector, count).lengths();
        int shortest = Integer.MAX_VALUE;
        int longest = 0;
        long total = 0;
        for (int i = 0; i < count; i++) {
            shortest = Math.min(shortest, lengths[i]);
            longest = Math.max(longest, lengths[i]);
            total += lengths[i];
        }
        boolean nullable = vector.nulls() != null;
        return vector instanceof DictionaryVector coded
                ? new ColumnShape(Form.CODES, shortest, longest, nullable, total, coded.dictionary())
                : new ColumnShape(Form.TEXT, shortest, longest, nullable, total, null);
    }

    @Override
    long textBytes() {
        return plainBytes;
    }

    @Override
    void clear() {
        super.clear();
        plain = plain == null ? null : buffer.bytes(Batch.MAX_ROWS);
        plainBytes = 0;
    }
}
