package dev.skein.operators.aggregate;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LazyBatch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.aggregate.AggregatePlan;
import dev.skein.operators.Operator;
import java.util.List;

/// Turns keys and states into keys and results.
public final class Finish extends LazyBatch implements Operator {
    private final int keyCount;
    private final List<AggregatePlan.Result> calls;
    private Batch input = Batch.of(0);

    public Finish(AggregatePlan plan) {
        this.keyCount = plan.rounds().getLast().keys().size();
        this.calls = plan.results();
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
        AggregatePlan.Result call = calls.get(column - keyCount);
        Vector[] states = new Vector[call.stateColumns().size()];
        for (int index = 0; index < states.length; index++) {
            states[index] = input.column(call.stateColumns().get(index));
        }
        return call.finisher().finish(states, rowCount(), into);
    }

    @Override
    protected Vector fetch(int column, int[] rows, int count, VectorBuffer into) {
        return column < keyCount
                ? input.gather(column, rows, count, into)
                : column(column).gather(rows, count, into);
    }
}
