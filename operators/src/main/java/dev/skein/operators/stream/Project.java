package dev.skein.operators.stream;

import dev.skein.core.vector.Batch;
import dev.skein.operators.Operator;
import dev.skein.operators.kernel.Evaluator;
import dev.skein.operators.kernel.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Emits each input batch through every one of its projections, of which there is usually one.
public final class Project implements Operator {
    private final List<Evaluator> evaluators;
    private Batch input = Batch.of(0);
    private int next;

    public Project(List<Program> programs) {
        this.evaluators = programs.stream().map(Program::newEvaluator).toList();
    }

    @Override
    public @Nullable Batch push(Batch batch) {
        input = batch;
        next = 0;
        return next();
    }

    @Override
    public @Nullable Batch next() {
        return next < evaluators.size() ? evaluators.get(next++).evaluate(input) : null;
    }
}
