package dev.skein.worker;

import dev.skein.core.plan.ExchangeContract;
import dev.skein.core.plan.ExchangeContract.Distribution;
import dev.skein.core.plan.Members;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.TaskGraph;
import dev.skein.exchange.shuffle.Channel;
import dev.skein.exchange.shuffle.Mesh;
import dev.skein.exchange.spool.Page;
import dev.skein.exchange.spool.Spool;
import dev.skein.functions.aggregate.AggregatePlan;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Sink;
import dev.skein.operators.Source;
import dev.skein.operators.Step;
import dev.skein.operators.aggregate.AggregateSink;
import dev.skein.operators.shuffle.HashSink;
import dev.skein.operators.shuffle.RangeSink;
import dev.skein.operators.shuffle.SendingSink;
import dev.skein.operators.stream.LimitSink;
import dev.skein.operators.stream.PageSource;
import dev.skein.operators.stream.SpoolSink;
import dev.skein.storage.Storage;
import dev.skein.worker.QueryResources.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/// Lists a task graph's pipelines, and joins its stages to their exchanges. A stage's pipelines come where its output
/// is first read, so all workers run theirs in the same order, and none waits for one that waits for it.
final class StageBuilder {
    private final TaskGraph graph;
    private final QueryResources resources;
    private final Mesh mesh;
    private final List<Work> pipelines = new ArrayList<>();
    private final FlowBuilder flows;
    private final boolean[] listed;
    private final int[] readers;

    private StageBuilder(TaskGraph graph, Storage storage, QueryResources resources) {
        this.graph = graph;
        this.resources = resources;
        this.mesh = resources.mesh();
        this.flows = new FlowBuilder(graph, storage, resources, pipelines::add, this);
        this.listed = new boolean[graph.stages().size()];
        this.readers = new int[graph.stages().size()];
    }

    static List<Work> build(TaskGraph graph, Storage storage, QueryResources resources, Sink result) {
        StageBuilder builder = new StageBuilder(graph, storage, resources);
        TaskGraph.Stage last = graph.stages().getLast();
        if (builder.runsHere(last)) {
            Flow flow = builder.flows.flow(last.root());
            builder.pipelines.add(flow.into(result, resources.resultMeter()));
        } else {
            builder.listProducers(last.root());
        }
        return builder.pipelines;
    }

    /// This worker's share of a stage's output. The pipelines that produce it are listed first.
    Channel output(int stage) {
        if (!listed[stage]) {
            listed[stage] = true;
            if (runsHere(graph.stages().get(stage))) {
                list(graph.stages().get(stage));
            } else {
                listProducers(graph.stages().get(stage).root());
            }
        }
        return mesh.rows(stage);
    }

    /// Reads a stage's output, which is freed after its last reader.
    /// The pages that `adopter` takes as they are do not flow.
    Flow receive(int stage, Meter meter, Predicate<Page> adopter) {
        Channel channel = output(stage);
        readers[stage]++;
        Supplier<Source> source = () -> {
            List<Page> flowing = new ArrayList<>();
            for (Page page : channel.received().pages()) {
                if (adopter.test(page)) {
                    meter.rows().add(page.rowCount());
                } else {
                    flowing.add(page);
                }
            }
            return new PageSource(flowing, 0, PlanNode.NO_LIMIT);
        };
        return Flow.after(channel.complete(), source, meter).releasing(() -> release(stage));
    }

    /// Lists what a tree reads of other stages, and keeps that until the result is run, however often the tree does.
    Runnable hold(PlanNode tree) {
        listProducers(tree);
        List<Integer> held = new ArrayList<>();
        collectReceived(tree, held);
        held.forEach(stage -> readers[stage]++);
        return () -> held.forEach(this::release);
    }

    private static void collectReceived(PlanNode node, List<Integer> stages) {
        if (node instanceof PlanNode.Receive receive) {
            stages.add(receive.stage());
        }
        node.inputs().forEach(input -> collectReceived(input, stages));
    }

    private void release(int stage) {
        if (--readers[stage] == 0) {
            mesh.rows(stage).received().takeAll().forEach(Page::close);
        }
    }

    private boolean runsHere(TaskGraph.Stage stage) {
        return stage.placement() == TaskGraph.Placement.EVERY_WORKER
                || mesh.members().self() == 0;
    }

    /// For a stage that runs elsewhere: lists what it reads, in the order in which [FlowBuilder] would.
    private void listProducers(PlanNode node) {
        switch (node) {
            case PlanNode.Receive receive -> output(receive.stage());
            case PlanNode.FinalAggregate merge -> output(merge.stage());
            case PlanNode.HashJoin _ -> node.inputs().reversed().forEach(this::listProducers);
            default -> node.inputs().forEach(this::listProducers);
        }
    }

    private void list(TaskGraph.Stage stage) {
        ExchangeContract contract = stage.output();
        Channel channel = mesh.rows(stage.id());
        Spool spool = channel.outgoing();
        Members members = mesh.members();
        Meter meter = resources.meter(stage.root());
        OperatorContext context = resources.context(meter);
        Flow flow;
        Sink sink;
        if (stage.root() instanceof PlanNode.PartialAggregate partial) {
            AggregatePlan plan = new AggregatePlan(partial.aggregate());
            int bits = contract.distribution() == Distribution.HASH ? members.partitionBits() : 0;
            flow = flows.aggregateInput(partial.aggregate(), plan, meter);
            sink = AggregateSink.partial(plan.rounds().getFirst(), contract.keys(), bits, spool, context);
        } else if (stage.root() instanceof PlanNode.Limit limit && stage.keepsMorselsOf(limit)) {
            flow = flows.flow(limit.input());
            sink = new LimitSink(spool, limit.limit());
        } else if (contract.distribution() == Distribution.RANGE) {
            flow = sampled(stage, meter);
            sink = new RangeSink(spool, mesh.samples(stage.id()).received(), contract.ordering(), members, context);
        } else {
            flow = flows.flow(stage.root());
            sink = contract.distribution() == Distribution.HASH
                    ? new HashSink(spool, contract.keys(), members)
                    : new SpoolSink(spool);
        }
        pipelines.add(flow.into(new SendingSink(sink, channel), meter));
    }

    /// Keeps a stage's rows until every worker has seen a sample of every other's.
    private Flow sampled(TaskGraph.Stage stage, Meter meter) {
        Channel samples = mesh.samples(stage.id());
        Spool rows = resources
                .context(resources.resultMeter())
                .newSpool(stage.output().types());
        Sink keep = new SpoolSink(rows) {
            @Override
            public List<Supplier<Step>> finishingSteps() {
                RangeSink.sample(rows, stage.output().ordering(), samples.outgoing());
                return List.of();
            }
        };
        Flow flow = flows.flow(stage.root());
        pipelines.add(flow.into(new SendingSink(keep, samples), meter));
        return Flow.after(samples.complete(), () -> PageSource.of(rows), meter.withoutRows())
                .releasing(() -> rows.takeAll().forEach(Page::close));
    }
}
