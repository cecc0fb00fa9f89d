package dev.skein.operators.kernel.code;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The slots through which one thread passes arrays and literals to the kernels of one loop body.
public final class Frame {
    private final @Nullable Kernel[] kernels = new Kernel[4];
    private @Nullable Object[] references = {};
    private long[] numbers = {};

    /// A slot for an array, to be [set][#set] for each batch.
    public Scalar.Element addArray(Class<?> elementType) {
        return new Scalar.Element(addSlot(), elementType);
    }

    public Scalar.Reference addReference(Class<?> type, @Nullable Object value) {
        int slot = addSlot();
        set(slot, value);
        return new Scalar.Reference(slot, type);
    }

    /// A `double` is given by its bits.
    public Scalar addNumber(Class<?> type, long bits) {
        numbers = Arrays.copyOf(numbers, numbers.length + 1);
        numbers[numbers.length - 1] = bits;
        return new Scalar.Parameter(numbers.length - 1, type);
    }

    public void set(int slot, @Nullable Object value) {
        references[slot] = value;
    }

    /// Runs a loop around `body`, which must be the same in every call.
    public int run(Scalar body, Shape.Sink sink, @Nullable Object target, boolean @Nullable [] mask, int count) {
        int variant = (sink == Shape.Sink.STORE ? 0 : 2) + (mask == null ? 0 : 1);
        Kernel kernel = kernels[variant];
        if (kernel == null) {
            kernel = KernelCache.get(new Shape(body, sink, mask != null));
            kernels[variant] = kernel;
        }
        return kernel.run(references, numbers, target, mask, count);
    }

    private int addSlot() {
        references = Arrays.copyOf(references, references.length + 1);
        return references.length - 1;
    }
}
