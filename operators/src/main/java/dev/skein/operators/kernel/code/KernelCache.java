package dev.skein.operators.kernel.code;

import java.util.LinkedHashMap;
import java.util.SequencedMap;

/// The process's most recently used kernels. The class of an evicted one is unloaded once no query runs it.
final class KernelCache {
    private static final int CAPACITY = 4096;
    private static final SequencedMap<Shape, Kernel> KERNELS = new LinkedHashMap<>(256, 0.75f, true);

    private KernelCache() {}

    /// Generates under the lock, because threads that miss at one time almost always want the same shape.
    static synchronized Kernel get(Shape shape) {
        Kernel kernel = KERNELS.computeIfAbsent(shape, KernelWriter::generate);
        if (KERNELS.size() > CAPACITY) {
            KERNELS.pollFirstEntry();
        }
        return kernel;
    }
}
