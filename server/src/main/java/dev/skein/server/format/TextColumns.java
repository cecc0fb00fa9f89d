package dev.skein.server.format;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.vector.Batch;
import dev.skein.core.vector.BytesVector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.operators.ExecutionOptions;
import dev.skein.operators.kernel.Evaluator;
import dev.skein.operators.kernel.Program;
import java.util.ArrayList;
import java.util.List;

/// Casts every column of a batch to VARCHAR with the kernels that a query would use, so both spell values alike.
final class TextColumns {
    private final Evaluator evaluator;
    private final VectorBuffer[] buffers;

    TextColumns(List<Field> columns) {
        List<Expr> casts = new ArrayList<>();
        for (Field field : columns) {
            Expr column = new Expr.Column(casts.size(), field.type());
            casts.add(field.type().equals(Type.VARCHAR) ? column : new Expr.Cast(column, Type.VARCHAR, false));
        }
        evaluator = Program.compile(casts, ExecutionOptions.DEFAULT).newEvaluator();
        buffers = VectorBuffer.array(columns.size());
    }

    /// Valid until the next call.
    BytesVector[] of(Batch batch) {
        Batch text = evaluator.evaluate(batch);
        BytesVector[] vectors = new BytesVector[buffers.length];
        for (int column = 0; column < vectors.length; column++) {
            vectors[column] = buffers[column].asBytes(text.column(column), batch.rowCount());
        }
        return vectors;
    }
}
