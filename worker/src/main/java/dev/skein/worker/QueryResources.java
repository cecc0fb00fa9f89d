package dev.skein.worker;

import dev.skein.core.Cancellation;
import dev.skein.core.memory.MemoryAccount;
import dev.skein.core.memory.MemoryBudget;
import dev.skein.core.plan.OperatorProfile;
import dev.skein.core.plan.PlanNode;
import dev.skein.exchange.shuffle.Mesh;
import dev.skein.operators.ExecutionOptions;
import dev.skein.operators.OperatorContext;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/// What one query's operators hold and what they have done, by plan node.
final class QueryResources implements AutoCloseable {
    /// The result's buffer is no node of the plan.
    private static final int RESULT = -1;

    record Meter(MemoryAccount account, LongAdder rows, LongAdder nanos) {
        /// For an inner part of an operator, whose rows are not the operator's output.
        Meter withoutRows() {
            return new Meter(account, new LongAdder(), nanos);
        }
    }

    private final ExecutionOptions options;
    private final MemoryBudget budget;
    private final long heapAllowance;
    private final Mesh mesh;
    private final Cancellation cancellation = new Cancellation();
    private final Map<Integer, Meter> meters = new ConcurrentHashMap<>();

    QueryResources(ExecutionOptions options, MemoryBudget budget, long heapAllowance, Mesh mesh) {
        this.mesh = mesh;
        this.options = options;
        this.budget = budget;
        this.heapAllowance = heapAllowance;
    }

    static String nameOf(PlanNode node) {
        return node.getClass().getSimpleName() + " #" + node.id();
    }

    ExecutionOptions options() {
        return options;
    }

    Mesh mesh() {
        return mesh;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    Meter meter(PlanNode node) {
        return meters.computeIfAbsent(node.id(), _ -> newMeter(nameOf(node)));
    }

    Meter resultMeter() {
        return meters.computeIfAbsent(RESULT, _ -> newMeter("The result"));
    }

    private Meter newMeter(String holder) {
        return new Meter(budget.account(holder), new LongAdder(), new LongAdder());
    }

    OperatorContext context(Meter meter) {
        return new OperatorContext(
                options,
                meter.account,
                cancellation,
                heapAllowance,
                mesh.members().tinyShards());
    }

    Map<Integer, OperatorProfile> profile() {
        Map<Integer, OperatorProfile> profile = new HashMap<>();
        meters.forEach((id, meter) ->
                profile.put(id, new OperatorProfile(meter.rows.sum(), meter.nanos.sum(), meter.account.peak())));
        profile.remove(RESULT);
        return profile;
    }

    /// Frees all but the result, which its reader may be using. No task may be running.
    void closeOperators() {
        meters.forEach((id, meter) -> {
            if (id != RESULT) {
                meter.account.close();
            }
        });
    }

    /// No task may be running.
    @Override
    public void close() {
        meters.values().forEach(meter -> meter.account.close());
        mesh.close();
    }
}
