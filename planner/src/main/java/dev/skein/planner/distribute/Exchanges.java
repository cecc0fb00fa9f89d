package dev.skein.planner.distribute;

import dev.skein.core.plan.ExchangeContract;
import dev.skein.core.plan.ExchangeContract.Distribution;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.PlanNode.SortKey;
import dev.skein.core.plan.TaskGraph.Placement;
import dev.skein.core.plan.TaskGraph.Stage;
import dev.skein.planner.lower.Contracts;
import java.util.ArrayList;
import java.util.List;

/// The stages of the graph that is being made. Each method ends a stage, and returns the reader of its output.
final class Exchanges {
    private final List<Stage> stages = new ArrayList<>();
    private int nextId;
    private boolean deterministic;

    Exchanges(int firstFreeId) {
        this.nextId = firstFreeId;
    }

    int newId() {
        return nextId++;
    }

    List<Stage> stages() {
        return List.copyOf(stages);
    }

    /// Says what holds for the stage that is being cut up, and so for its parts.
    void setDeterministic(boolean deterministic) {
        this.deterministic = deterministic;
    }

    Placed gather(Placed input) {
        return input.single() ? input : Placed.onOneWorker(receive(stage(input, Distribution.GATHER, List.of())));
    }

    /// Lets every worker run what comes above, although only the first may have rows.
    Placed spread(Placed input) {
        return input.single() ? Placed.anywhere(receive(stage(input, Distribution.SHARED, List.of()))) : input;
    }

    PlanNode broadcast(Placed input) {
        return receive(stage(input, Distribution.BROADCAST, List.of()));
    }

    Placed byHash(Placed input, List<Integer> keys) {
        return Placed.hashed(receive(stage(input, Distribution.HASH, keys)), keys);
    }

    PlanNode byRange(Placed input, List<SortKey> order) {
        List<Integer> keys = order.stream().map(SortKey::column).toList();
        return receive(stage(input, Distribution.RANGE, keys, order));
    }

    Stage stage(Placed input, Distribution distribution, List<Integer> keys) {
        return stage(input, distribution, keys, Contracts.ordering(input.node()));
    }

    private Stage stage(Placed input, Distribution distribution, List<Integer> keys, List<SortKey> order) {
        Stage stage = new Stage(
                stages.size(),
                input.node(),
                new ExchangeContract(input.node().types(), distribution, keys, order, deterministic),
                input.single() ? Placement.ONE_WORKER : Placement.EVERY_WORKER);
        stages.add(stage);
        return stage;
    }

    PlanNode receive(Stage stage) {
        return new PlanNode.Receive(newId(), stage.id(), stage.output().types());
    }
}
