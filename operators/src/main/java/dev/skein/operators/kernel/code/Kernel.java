package dev.skein.operators.kernel.code;

import org.jspecify.annotations.Nullable;

/// A compiled [Shape]. It has no state.
public interface Kernel {
    /// Returns the number of rows selected, or 0 if the kernel stores.
    int run(
            @Nullable Object[] references,
            long[] numbers,
            @Nullable Object target,
            boolean @Nullable [] mask,
            int count);
}
