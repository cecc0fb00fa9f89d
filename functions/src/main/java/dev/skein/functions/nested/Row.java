package dev.skein.functions.nested;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import dev.skein.functions.define.BatchFunction;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Result;
import java.util.List;
import java.util.function.Consumer;

/// The current row of a function that works one nested value at a time: its arguments by number, scratch memory, and
/// where its result goes. A nested result is begun before the function runs, and finished after it.
final class Row implements BatchFunction {
    final NestedBuilder result = new NestedBuilder();
    /// For the values inside the result.
    final NestedBuilder inner = new NestedBuilder();

    final KeyedElements keys = new KeyedElements();
    final Result out = new Result();

    private final List<Type> types;
    private final Type type;
    private final int strict;
    private final Consumer<Row> function;
    private final Vector[] vectors;
    private final VectorBuffer[] buffers;
    private final VectorBuffer buffer = new VectorBuffer();
    private Vector target = buffer.longs(0);
    private int row;

    Row(List<Type> types, Type type, int strict, Consumer<Row> function) {
        this.types = types;
        this.type = type;
        this.strict = Math.min(strict, types.size());
        this.function = function;
        vectors = new Vector[types.size()];
        buffers = VectorBuffer.array(types.size());
    }

    /// A NULL among the first `strict` arguments gives NULL without a call.
    static Implementation of(List<Expr> arguments, Type type, int strict, Consumer<Row> function) {
        List<Type> types = arguments.stream().map(Expr::type).toList();
        return Implementation.overBatches(arguments, _ -> new Row(types, type, strict, function));
    }

    static Implementer strictIn(int strict, Consumer<Row> function) {
        return call -> of(call.arguments(), call.type(), strict, function);
    }

    static Implementer strict(Consumer<Row> function) {
        return strictIn(Integer.MAX_VALUE, function);
    }

    static Implementer failing(Implementer implementer) {
        return call -> implementer.implement(call).with(Trait.CAN_FAIL);
    }

    @Override
    public Vector apply(Batch arguments) {
        int count = arguments.rowCount();
        if (type.kind() == Type.Kind.NULL) {
            return buffer.allNull(Layout.LONG, count);
        }
        for (int i = 0; i < vectors.length; i++) {
            Vector vector = arguments.column(i);
            vectors[i] = types.get(i).layout() == Layout.BYTES ? buffers[i].asBytes(vector, count) : vector;
        }
        target = switch (type.layout()) {
            case BYTES -> buffer.bytes(count);
            case DOUBLE -> buffer.doubles(count);
            case LONG, WIDE -> buffer.longs(count);
        };
        out.begin(target, count);
        for (row = 0; row < count; row++) {
            compute();
        }
        if (target instanceof LongVector longs) {
            longs.measureBounds(count);
        }
        return target;
    }

    private void compute() {
        Result _ = Result.at(out, row);
        for (int i = 0; i < strict; i++) {
            if (isNull(i)) {
                setNull();
                return;
            }
        }
        if (type.isNested()) {
            result.begin(type);
        }
        function.accept(this);
        if (type.isNested() && !target.isNull(row)) {
            result.finish(out);
        }
    }

    int arguments() {
        return vectors.length;
    }

    Type type() {
        return type;
    }

    Type type(int argument) {
        return types.get(argument);
    }

    boolean isNull(int argument) {
        return vectors[argument].isNull(row);
    }

    long number(int argument) {
        return vectors[argument] instanceof WideVector wide
                ? wide.low()[row]
                : ((LongVector) vectors[argument]).values()[row];
    }

    long high(int argument) {
        return vectors[argument] instanceof WideVector wide ? wide.high()[row] : number(argument) >> 63;
    }

    byte[] data(int argument) {
        return ((BytesVector) vectors[argument]).data();
    }

    int start(int argument) {
        return ((BytesVector) vectors[argument]).starts()[row];
    }

    int length(int argument) {
        return ((BytesVector) vectors[argument]).lengths()[row];
    }

    /// The number of elements, which is 0 for NULL.
    int count(int argument) {
        return ElementCursor.length((BytesVector) vectors[argument], row);
    }

    boolean isNull(int argument, int index) {
        return Nested.isNull(data(argument), start(argument), index);
    }

    /// Where an element starts in [#data].
    int start(int argument, int index) {
        return Nested.start(data(argument), start(argument), index);
    }

    /// Adds a whole argument to a value.
    void copy(int argument, NestedBuilder to) {
        to.add(types.get(argument).layout(), vectors[argument], row);
    }

    /// Adds an element of an argument to a value, or NULL if there is no such element.
    void copy(int argument, long index, NestedBuilder to) {
        if (index >= 0 && index < count(argument)) {
            to.addElement(data(argument), start(argument), (int) index);
        } else {
            to.addNull();
        }
    }

    /// Adds the elements of a list to [#keys].
    void addKeys(int argument) {
        Type element = types.get(argument).element();
        for (int index = 0, count = count(argument); index < count; index++) {
            keys.add(element, data(argument), start(argument), index);
        }
    }

    void setNull() {
        if (target instanceof LongVector) {
            set(0);
        }
        long _ = out.setNull();
    }

    void set(long number) {
        ((LongVector) target).values()[row] = number;
    }

    void setTruth(boolean truth) {
        set(truth ? 1 : 0);
    }

    void setReal(double number) {
        ((DoubleVector) target).values()[row] = number;
    }
}
