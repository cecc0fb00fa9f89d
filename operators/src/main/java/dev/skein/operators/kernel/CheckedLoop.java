package dev.skein.operators.kernel;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.WideVector;
import dev.skein.functions.cast.Casts;
import dev.skein.functions.define.BatchTest;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Range;
import dev.skein.functions.define.Result;
import dev.skein.operators.kernel.code.Frame;
import dev.skein.operators.kernel.code.Scalar;
import dev.skein.operators.kernel.code.Shape;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The loop around one function's full method, which is right for any input. It never passes a NULL row's arbitrary
/// value to a method that did not ask to see NULLs.
final class CheckedLoop {
    private static final Method AT_ROW = Implementation.find(Result.class, "at");

    private final CallNode call;
    private final Implementation implementation;
    private final Frame frame = new Frame();
    private final List<Operand> operands = new ArrayList<>();
    private final List<Node> inputs = new ArrayList<>();
    private final boolean seesNulls;
    private final MaskUnion masks = new MaskUnion();
    private final Result result = new Result();
    private final Scalar body;

    CheckedLoop(CallNode call) {
        this.call = call;
        implementation = call.implementation;
        seesNulls = implementation.has(Trait.SEES_NULLS);
        List<Scalar> scalars = new ArrayList<>();
        for (int i = 0; i < call.arguments.length; i++) {
            Layout layout = implementation.arguments().get(i).type().layout();
            operands.add(new Operand(call.arguments[i], layout, seesNulls, frame));
            scalars.addAll(operands.getLast().scalars());
            if (!operands.getLast().isLiteral()) {
                inputs.add(call.arguments[i]);
            }
        }
        Class<?>[] parameters = implementation.method().getParameterTypes();
        if (scalars.size() < parameters.length && parameters[scalars.size()] != Result.class) {
            scalars.add(frame.addReference(parameters[scalars.size()], implementation.constant()));
        }
        if (takesResult(implementation.method())) {
            scalars.add(new Scalar.Invoke(AT_ROW, List.of(frame.addReference(Result.class, result), new Scalar.Row())));
        }
        body = new Scalar.Invoke(implementation.method(), scalars);
    }

    static boolean takesResult(Method method) {
        int count = method.getParameterCount();
        return count > 0 && method.getParameterTypes()[count - 1] == Result.class;
    }

    Vector store(int count) {
        boolean[] nulls = bind(count);
        Vector target = allocate(count, nulls != null);
        target.borrowNulls(nulls);
        result.begin(target, count);
        if (!testsWholeBatch(target, count)) {
            frame.run(body, Shape.Sink.STORE, body.type() == void.class ? null : FastLoop.values(target), nulls, count);
        }
        Type type = call.term.type;
        if (result.firstNull() >= 0 && implementation.has(Trait.NULL_IS_FAILURE)) {
            Node source = call.arguments[0];
            throw Casts.failure(
                    implementation.arguments().getFirst().type(),
                    source instanceof ConstantNode literal
                            ? literal.constant
                            : source.computed().value(result.firstNull()),
                    type);
        }
        Vector values = target instanceof WideVector wide ? Vectors.narrow(wide, count, call.buffer) : target;
        if (values instanceof LongVector longs) {
            Vectors.bound(longs, type.equals(Type.BOOLEAN) ? Range.TRUTH : Vectors.measure(longs, count));
        }
        return values;
    }

    boolean canSelect() {
        return !takesResult(implementation.method()) && !(implementation.constant() instanceof BatchTest);
    }

    int select(int count, int[] selected) {
        return frame.run(body, Shape.Sink.SELECT, selected, bind(count), count);
    }

    @Override
    public String toString() {
        return new Shape(body, Shape.Sink.STORE, false).toString();
    }

    private boolean testsWholeBatch(Vector target, int count) {
        return implementation.constant() instanceof BatchTest test
                && !inputs.isEmpty()
                && inputs.getFirst().computed() instanceof BytesVector text
                && test.testAll(text, count, ((LongVector) target).values());
    }

    /// Returns the rows to skip.
    private boolean @Nullable [] bind(int count) {
        boolean[] nulls = masks.of(inputs, count);
        for (Operand operand : operands) {
            operand.bind(count);
        }
        return seesNulls ? null : nulls;
    }

    private Vector allocate(int count, boolean skipsRows) {
        return switch (call.term.type.layout()) {
            case LONG -> call.buffer.longs(count);
            case DOUBLE -> call.buffer.doubles(count);
            case WIDE -> call.buffer.wides(count);
            case BYTES -> {
                BytesVector text = call.buffer.bytes(count);
                if (implementation.has(Trait.SLICES)) {
                    text.borrowData(operands.getFirst().data());
                }
                if (skipsRows) {
                    Arrays.fill(text.starts(), 0, count, 0);
                    Arrays.fill(text.lengths(), 0, count, 0);
                }
                yield text;
            }
        };
    }
}
