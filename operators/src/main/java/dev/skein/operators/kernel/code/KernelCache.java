package dev.skein.operators.kernel.code;

import java.util.LinkedHashMap;
import java.util.SequencedMap;

/// The process's most recently used kernels. The class of an evicted one is unloaded once no query runs it.
public final class KernelCache {
    private static final int CAPACITY = 4096;
    private static final SequencedMap<Shape, Kernel> KERNELS = new LinkedHashMap<>(256, 0.75f, true);
    private static final SequencedMap<Scalar, Long> DEMAND = new LinkedHashMap<>(256, 0.75f, true);

    private KernelCache() {}

    /// Adds to the rows for which a kernel with this body would have served, and returns their total.
    public static long countRows(Scalar body, long rows) {
        synchronized (DEMAND) {
            long total = DEMAND.merge(body, rows, Long::sum);
            if (DEMAND.size() > CAPACITY) {
                DEMAND.pollFirstEntry();
            }
            return total;
        }
    }

    /// Generates under the lock, because threads that miss at one time almost always want the same shape.
    static synchronized Kernel get(Shape shape) {
        Kernel kernel = KERNELS.computeIfAbsent(shape, KernelWriter::generate);
        if (KERNELS.size() > CAPACITY) {
            KERNELS.pollFirstEntry();
        }
        return kernel;
    }
}
