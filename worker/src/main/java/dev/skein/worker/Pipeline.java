package dev.skein.worker;

import dev.skein.operators.Operator;
import dev.skein.operators.Sink;
import dev.skein.operators.Source;
import dev.skein.worker.QueryResources.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/// Branches that run one after the other into one sink. A union gives a pipeline several, and so does a join that
/// emits build rows after probing.
///
/// @param spent the operators whose memory nothing needs once the branches have run
record Pipeline(List<Branch> branches, Sink sink, Meter sinkMeter, List<Meter> spent) {
    /// A source and the operators that its rows pass. Both are made only when the branch starts, because they read
    /// what earlier pipelines have built.
    record Branch(Supplier<Source> source, Meter sourceMeter, List<Stage> stages) {
        Branch then(Stage stage) {
            List<Stage> longer = new ArrayList<>(stages);
            longer.add(stage);
            return new Branch(source, sourceMeter, longer);
        }
    }

    /// One operator of a branch. `prepare` runs once, and what it returns once for each task.
    record Stage(Supplier<Supplier<Operator>> prepare, Meter meter) {}
}
