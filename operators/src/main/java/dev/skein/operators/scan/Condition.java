package dev.skein.operators.scan;

import dev.skein.storage.RowBlock;

/// One of a task's filters on a scan, with what the task has seen of its cost and effect.
abstract class Condition {
    enum Verdict {
        NO_ROW,
        SOME_ROWS,
        EVERY_ROW
    }

    private double rowsIn;
    private double rowsOut;
    private double nanos;

    /// Which rows of a block can pass, going by its bounds alone.
    abstract Verdict judge(RowBlock block);

    /// Writes those of `count` rows from `start` that pass, and returns how many there are.
    abstract int select(ScanView view, int start, int count, int[] rows);

    /// Keeps those of `rows` that pass, and returns how many there are.
    abstract int refine(ScanView view, int[] rows, int count);

    /// False if the condition can fail, and so must see only rows that have passed all others.
    boolean isMovable() {
        return true;
    }

    /// Whether a later operator repeats the test, so that it may be left out.
    boolean isOptional() {
        return false;
    }

    final void record(int tested, int passed, long elapsed) {
        rowsIn += tested;
        rowsOut += passed;
        nanos += (double) elapsed;
    }

    /// Halves the weight of the past.
    final void age() {
        rowsIn /= 2;
        rowsOut /= 2;
        nanos /= 2;
    }

    final double rowsSeen() {
        return rowsIn;
    }

    final double passRate() {
        return rowsOut / Math.max(1, rowsIn);
    }

    /// The time that it takes to reject one row. Conditions run in this order.
    final double rank() {
        return isMovable() && rowsIn > 0 ? nanos / (rowsIn - rowsOut + 0.5) : Double.MAX_VALUE;
    }
}
