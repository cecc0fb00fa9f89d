package dev.skein.coordinator;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Batch;
import dev.skein.planner.PlannedQuery;
import dev.skein.planner.Runner;
import dev.skein.worker.Worker;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// The engine as the planner uses it.
///
/// @param run starts a query that the planner needs the answer to
record SessionRunner(Worker worker, Function<PlannedQuery, Rows> run) implements Runner {
    @Override
    public Value evaluate(Expr constant) {
        return worker.evaluate(constant);
    }

    @Override
    public List<Value> distinctValues(PlannedQuery query, int limit) {
        Set<Value> values = new LinkedHashSet<>();
        Rows rows = run.apply(query);
        try {
            for (Batch batch = rows.next().get();
                    batch != null && values.size() < limit;
                    batch = rows.next().get()) {
                for (int row = 0; row < batch.rowCount() && values.size() < limit; row++) {
                    values.add(batch.column(0).value(row));
                }
            }
        } finally {
            rows.release().run();
        }
        return List.copyOf(values);
    }
}
