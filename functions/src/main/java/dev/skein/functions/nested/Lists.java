package dev.skein.functions.nested;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.define.BatchFunction;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.TextBuilder;

/// The functions that move elements without looking at them.
public final class Lists {
    private Lists() {}

    public static long count(byte[] list, int start, int length) {
        return Nested.count(list, start);
    }

    static Implementation extract(Expr.Call call) {
        return Implementation.overBatches(
                call.arguments(), _ -> new Extraction(call.type().layout()));
    }

    /// A list or STRUCT of the arguments.
    static void pack(Row row) {
        for (int argument = 0; argument < row.arguments(); argument++) {
            row.copy(argument, row.result);
        }
    }

    static void concat(Row row) {
        for (int list = 0; list < row.arguments(); list++) {
            row.result.addElements(row.data(list), row.start(list), 0, row.count(list));
        }
    }

    static void repeat(Row row) {
        int count = row.count(0);
        for (long left = count == 0 ? 0 : NestedBuilder.requireCount(row.number(1)); left > 0; left--) {
            row.result.addElements(row.data(0), row.start(0), 0, count);
        }
    }

    static void zip(Row row) {
        int last = row.arguments() - 1;
        int lists = row.type(last).kind() == Type.Kind.LIST ? last + 1 : last;
        boolean shortest = lists == last && !row.isNull(last) && row.number(last) != 0;
        int length = row.count(0);
        for (int list = 1; list < lists; list++) {
            length = shortest ? Math.min(length, row.count(list)) : Math.max(length, row.count(list));
        }
        for (int index = 0; index < length; index++) {
            row.inner.beginStruct();
            for (int list = 0; list < lists; list++) {
                row.copy(list, index, row.inner);
            }
            row.result.addNested(row.inner);
        }
    }

    static void select(Row row) {
        for (int index = 0; index < row.count(1); index++) {
            row.copy(0, choice(row, index) - 1, row.result);
        }
    }

    static void where(Row row) {
        for (int index = 0; index < row.count(1); index++) {
            if (choice(row, index) != 0) {
                row.copy(0, index, row.result);
            }
        }
    }

    static void resize(Row row) {
        long length = row.isNull(1) ? 0 : NestedBuilder.requireCount(row.number(1));
        if (length < 0) {
            throw new SkeinException(ErrorCode.CONVERSION, "A list cannot have the length " + length);
        }
        for (int index = 0; index < length; index++) {
            if (index < row.count(0) || row.arguments() == 2) {
                row.copy(0, index, row.result);
            } else {
                row.copy(2, row.result);
            }
        }
    }

    static void flatten(Row row) {
        for (int index = 0; index < row.count(0); index++) {
            if (!row.isNull(0, index)) {
                int start = row.start(0, index);
                row.result.addElements(row.data(0), start, 0, Nested.count(row.data(0), start));
            }
        }
    }

    /// NULL if there are elements and all are NULL.
    static void join(Row row) {
        TextBuilder text = row.out.builder();
        boolean any = false;
        for (int index = 0; index < row.count(0); index++) {
            if (row.isNull(0, index)) {
                continue;
            }
            if (any && (row.arguments() == 1 || row.isNull(1))) {
                text.put(',');
            } else if (any) {
                text.append(row.data(1), row.start(1), row.length(1));
            }
            text.append(row.data(0), row.start(0, index), Nested.length(row.data(0), row.start(0), index));
            any = true;
        }
        if (any || row.count(0) == 0) {
            row.out.text(text);
        } else {
            row.setNull();
        }
    }

    private static long choice(Row row, int index) {
        if (row.isNull(1, index)) {
            throw Formulas.invalid("NULLs are not allowed in the list that chooses the elements");
        }
        return Nested.getLong(row.data(1), row.start(1), index);
    }

    private static final class Extraction implements BatchFunction {
        private final Elements elements;
        private final VectorBuffer conversion = new VectorBuffer();
        private int[] indexes = {};

        Extraction(Layout layout) {
            elements = new Elements(layout);
        }

        @Override
        public Vector apply(Batch arguments) {
            int count = arguments.rowCount();
            BytesVector lists = conversion.asBytes(arguments.column(0), count);
            LongVector places = (LongVector) arguments.column(1);
            if (indexes.length < count) {
                indexes = new int[count];
            }
            for (int row = 0; row < count; row++) {
                int length = ElementCursor.length(lists, row);
                long place = places.isNull(row) ? 0 : places.values()[row];
                long index = place < 0 ? length + place : place - 1;
                indexes[row] = index >= 0 && index < length ? (int) index : Elements.ABSENT;
            }
            return elements.ofEachRow(lists, indexes, count);
        }
    }
}
