package dev.skein.operators.kernel;

import java.util.concurrent.atomic.AtomicLong;

/// Counts the rows that one operator's expressions have seen on all threads, until fusing them repays the JIT.
final class Fusion {
    private final AtomicLong rowsLeft;

    Fusion(long afterRows) {
        rowsLeft = new AtomicLong(afterRows);
    }

    void count(int rows) {
        if (!isDue()) {
            rowsLeft.addAndGet(-rows);
        }
    }

    boolean isDue() {
        return rowsLeft.get() <= 0;
    }
}
