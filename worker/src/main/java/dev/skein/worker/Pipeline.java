package dev.skein.worker;

import dev.skein.operators.Operator;
import dev.skein.operators.Sink;
import dev.skein.operators.Source;
import dev.skein.worker.QueryResources.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/// Branches that run one after the other into one sink. A union gives a pipeline several, and so does a join that
/// emits build rows after probing.
///
/// @param releases free the memory that nothing needs once the branches have run
record Pipeline(List<Branch> branches, Sink sink, Meter sinkMeter, List<Runnable> releases) implements Work {
    /// A source and the operators that its rows pass. Both are made only when `ready` has completed and the branch
    /// starts, because they read what earlier pipelines have built.
    record Branch(CompletableFuture<?> ready, Supplier<Source> source, Meter sourceMeter, List<Link> links) {
        Branch then(Link link) {
            List<Link> longer = new ArrayList<>(links);
            longer.add(link);
            return new Branch(ready, source, sourceMeter, longer);
        }
    }

    /// One operator of a branch. `prepare` runs once, and what it returns once for each task.
    record Link(Supplier<Supplier<Operator>> prepare, Meter meter) {}
}
