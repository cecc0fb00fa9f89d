package dev.skein.operators.kernel;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Value;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.core.vector.WideVector;
import dev.skein.operators.kernel.code.Frame;
import dev.skein.operators.kernel.code.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// One argument of a [CheckedLoop], spread over the parameters that its layout takes.
final class Operand {
    private final Node node;
    private final Layout layout;
    private final Frame frame;
    private final boolean isLiteral;
    private final List<Scalar> scalars = new ArrayList<>();
    private final VectorBuffer conversion = new VectorBuffer();
    private int firstSlot;
    private int maskSlot = -1;
    private byte[] data = {};
    private boolean[] noNulls = {};

    Operand(Node node, Layout layout, boolean withNullFlag, Frame frame) {
        this.node = node;
        this.layout = layout;
        this.frame = frame;
        Value literal = node instanceof ConstantNode constant ? constant.constant : Value.NULL;
        isLiteral = !literal.isNull();
        switch (literal) {
            case Value.Null _ -> addArrays();
            case Value.Int(long number) -> addInteger(number >> 63, number);
            case Value.Wide(long high, long low) -> addInteger(high, low);
            case Value.Real(double real) ->
                scalars.add(frame.addNumber(double.class, Double.doubleToRawLongBits(real)));
            case Value.Bytes(byte[] bytes) -> {
                data = Arrays.copyOf(bytes, bytes.length + BytesVector.PADDING);
                scalars.add(frame.addReference(byte[].class, data));
                scalars.add(frame.addNumber(int.class, 0));
                scalars.add(frame.addNumber(int.class, bytes.length));
            }
        }
        if (withNullFlag && isLiteral) {
            scalars.add(frame.addNumber(boolean.class, 0));
        } else if (withNullFlag) {
            maskSlot = addArray(boolean.class);
        }
    }

    boolean isLiteral() {
        return isLiteral;
    }

    List<Scalar> scalars() {
        return scalars;
    }

    /// The bytes of a text operand, as last bound.
    byte[] data() {
        return data;
    }

    /// Points the frame at the node's value, which has been computed.
    void bind(int count) {
        if (isLiteral) {
            return;
        }
        Vector vector = node.computed();
        switch (layout) {
            case LONG, DOUBLE -> frame.set(firstSlot, FastLoop.values(vector));
            case WIDE -> {
                WideVector wide = conversion.asWide(vector, count);
                frame.set(firstSlot, wide.high());
                frame.set(firstSlot + 1, wide.low());
            }
            case BYTES -> {
                BytesVector text = conversion.asBytes(vector, count);
                data = text.data();
                frame.set(firstSlot, data);
                frame.set(firstSlot + 1, text.starts());
                frame.set(firstSlot + 2, text.lengths());
            }
        }
        if (maskSlot >= 0) {
            if (noNulls.length < count) {
                noNulls = new boolean[Math.max(count, 2 * noNulls.length)];
            }
            frame.set(maskSlot, vector.nulls() == null ? noNulls : vector.nulls());
        }
    }

    private void addInteger(long high, long low) {
        if (layout == Layout.WIDE) {
            scalars.add(frame.addNumber(long.class, high));
        }
        scalars.add(frame.addNumber(long.class, low));
    }

    private void addArrays() {
        switch (layout) {
            case LONG -> firstSlot = addArray(long.class);
            case DOUBLE -> firstSlot = addArray(double.class);
            case WIDE -> {
                firstSlot = addArray(long.class);
                addArray(long.class);
            }
            case BYTES -> {
                Scalar.Reference bytes = frame.addReference(byte[].class, null);
                scalars.add(bytes);
                firstSlot = bytes.slot();
                addArray(int.class);
                addArray(int.class);
            }
        }
    }

    private int addArray(Class<?> elementType) {
        Scalar.Element element = frame.addArray(elementType);
        scalars.add(element);
        return element.slot();
    }
}
