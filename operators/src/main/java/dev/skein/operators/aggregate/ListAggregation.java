package dev.skein.operators.aggregate;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LazyBatch;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.aggregate.Aggregate;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.functions.aggregate.Grouping;
import dev.skein.functions.define.BatchFunction;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.nested.ElementBatch;
import dev.skein.functions.nested.ElementCursor;
import java.util.List;
import java.util.stream.IntStream;

/// `list_aggregate`: each list of a batch is a group, whose elements feed the states that GROUP BY would use. It is its
/// own batch of the aggregate's filter and arguments.
public final class ListAggregation extends LazyBatch implements BatchFunction {
    private final Aggregate aggregate;
    private final List<BatchFunction> inputs;
    private final StateTable states;
    private final ElementCursor cursor;
    private final ElementBatch elements;
    private final VectorBuffer finished = new VectorBuffer();
    private boolean[] nulls = {};

    private ListAggregation(Expr.Apply apply, BatchFunction.Compiler compiler) {
        List<Expr> parts = apply.body().children();
        String function = ((Expr.Literal) parts.getFirst()).value().toString();
        aggregate = Aggregates.define(
                function, parts.stream().skip(2).map(Expr::type).toList());
        inputs = parts.stream().skip(1).map(compiler::compile).toList();
        int filter = parts.get(1).equals(new Expr.Literal(Value.TRUE, Type.BOOLEAN)) ? Grouping.NO_COLUMN : 0;
        List<Integer> arguments = IntStream.range(1, inputs.size()).boxed().toList();
        states = new StateTable(IntStream.range(0, aggregate.states().size())
                .mapToObj(state -> aggregate.feed(state, arguments, filter))
                .toList());
        Type list = apply.arguments().getFirst().type();
        cursor = new ElementCursor(list.element().layout());
        elements = new ElementBatch(list);
    }

    public static Implementation implement(Expr.Apply apply) {
        return Implementation.overBatches(apply.arguments(), compiler -> new ListAggregation(apply, compiler))
                .with(Trait.CAN_FAIL);
    }

    @Override
    public Vector apply(Batch arguments) {
        int count = arguments.rowCount();
        long total = cursor.open(arguments.column(0), count);
        states.reset(count);
        while (cursor.next((int) Math.min(total, MAX_ROWS))) {
            elements.moveTo(arguments, cursor.lists(), cursor.rows(), cursor.indexes(), cursor.count());
            reset(cursor.count());
            states.add(this, cursor.rows());
        }
        Vector result = aggregate.finisher().finish(states.states(), count, finished);
        if (nulls.length < count) {
            nulls = new boolean[count];
        }
        for (int row = 0; row < count; row++) {
            nulls[row] = result.isNull(row) || cursor.lists().isNull(row);
        }
        result.borrowNulls(nulls);
        return result;
    }

    @Override
    protected Vector fetch(int column, VectorBuffer into) {
        return inputs.get(column).apply(elements);
    }

    @Override
    protected Vector fetch(int column, int[] rows, int count, VectorBuffer into) {
        return column(column).gather(rows, count, into);
    }
}
