package dev.skein.worker;

import dev.skein.operators.Operator;
import dev.skein.operators.Sink;
import dev.skein.operators.Source;
import dev.skein.worker.Pipeline.Branch;
import dev.skein.worker.QueryResources.Meter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Branches on their way to a sink, and how to free what they read once they have run.
record Flow(List<Branch> branches, List<Runnable> releases) {
    static Flow from(Supplier<Source> source, Meter meter) {
        return after(CompletableFuture.completedFuture(true), source, meter);
    }

    /// For a source whose rows come from other workers.
    static Flow after(CompletableFuture<?> ready, Supplier<Source> source, Meter meter) {
        return new Flow(List.of(new Branch(ready, source, meter, List.of())), List.of());
    }

    static Flow concatenation(List<Flow> flows) {
        return new Flow(
                flows.stream().flatMap(flow -> flow.branches.stream()).toList(),
                flows.stream().flatMap(flow -> flow.releases.stream()).toList());
    }

    Flow then(Supplier<Supplier<Operator>> prepare, Meter meter) {
        Pipeline.Link link = new Pipeline.Link(prepare, meter);
        return new Flow(branches.stream().map(branch -> branch.then(link)).toList(), releases);
    }

    Flow releasing(Runnable release) {
        return new Flow(
                branches, Stream.concat(releases.stream(), Stream.of(release)).toList());
    }

    Flow releasing(Meter holder) {
        return releasing(holder.account()::close);
    }

    Pipeline into(Sink sink, Meter meter) {
        return new Pipeline(branches, sink, meter, releases);
    }
}
