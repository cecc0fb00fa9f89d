package dev.skein.operators.stream;

import dev.skein.core.plan.PlanNode;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Source;
import java.util.List;

/// Sources whose rows the plan itself describes.
public final class LiteralSources {
    private LiteralSources() {}

    public static Source of(PlanNode.Values values, OperatorContext context) {
        return SlicedSource.ofCommonRows(values.rows().size(), context, () -> {
            VectorBuffer[] buffers = VectorBuffer.array(values.types().size());
            return (start, count) -> {
                List<List<Value>> rows = values.rows().subList((int) start, (int) start + count);
                Vector[] columns = new Vector[buffers.length];
                for (int column = 0; column < columns.length; column++) {
                    columns[column] =
                            buffers[column].of(values.types().get(column).layout(), cells(rows, column));
                }
                return Batch.of(count, columns);
            };
        });
    }

    private static List<Value> cells(List<List<Value>> rows, int column) {
        return rows.stream().map(row -> row.get(column)).toList();
    }

    public static Source of(PlanNode.Range range, OperatorContext context) {
        return SlicedSource.ofCommonRows(range.count(), context, () -> {
            VectorBuffer buffer = new VectorBuffer();
            return (start, count) -> {
                LongVector numbers = buffer.longs(count);
                long[] values = numbers.values();
                long step = range.step();
                long first = range.start() + start * step;
                for (int i = 0; i < count; i++) {
                    values[i] = first + i * step;
                }
                numbers.setBounds(Math.min(first, values[count - 1]), Math.max(first, values[count - 1]));
                return Batch.of(count, numbers);
            };
        });
    }
}
