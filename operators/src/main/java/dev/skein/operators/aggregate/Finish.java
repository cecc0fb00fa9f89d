package dev.skein.operators.aggregate;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LazyBatch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.aggregate.Aggregate.Finisher;
import dev.skein.operators.Operator;
import java.util.List;

/// Turns keys and states into keys and results.
final class Finish extends LazyBatch implements Operator {
    /// A call's last step, and the columns that hold its states.
    @SuppressWarnings("ArrayRecordComponent")
    record Call(Finisher finisher, int[] stateColumns) {}

    private final int keyCount;
    private final List<Call> calls;
    private Batch input = Batch.of(0);

    Finish(int keyCount, List<Call> calls) {
        this.keyCount = keyCount;
        this.calls = calls;
    }

    @Override
    public Batch push(Batch states) {
        input = states;
        reset(states.rowCount());
        return this;
    }

    @Override
    protected Vector fetch(int column, VectorBuffer into) {
        if (column < keyCount) {
            return input.column(column);
        }
        Call call = calls.get(column - keyCount);
        Vector[] states = new Vector[call.stateColumns.length];
        for (int index = 0; index < states.length; index++) {
            states[index] = input.column(call.stateColumns[index]);
        }
        return call.finisher.finish(states, rowCount(), into);
    }

    @Override
    protected Vector fetch(int column, int[] rows, int count, VectorBuffer into) {
        return column < keyCount ? input.gather(column, rows, count, into) : column(column).gather(rows, count, into);
    }
}
