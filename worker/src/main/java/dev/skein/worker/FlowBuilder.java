package dev.skein.worker;

import dev.skein.core.plan.Expr;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.plan.TaskGraph.FilterEdge;
import dev.skein.core.type.Type;
import dev.skein.exchange.shuffle.Channel;
import dev.skein.exchange.spool.Spool;
import dev.skein.functions.aggregate.AggregatePlan;
import dev.skein.functions.aggregate.Grouping;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Source;
import dev.skein.operators.aggregate.AggregateSink;
import dev.skein.operators.aggregate.Finish;
import dev.skein.operators.aggregate.MergeSource;
import dev.skein.operators.join.HashJoin;
import dev.skein.operators.join.KeyFilter;
import dev.skein.operators.kernel.Predicate;
import dev.skein.operators.kernel.Program;
import dev.skein.operators.scan.TableScan;
import dev.skein.operators.sort.SortSink;
import dev.skein.operators.stream.Filter;
import dev.skein.operators.stream.Fixpoint;
import dev.skein.operators.stream.LimitSink;
import dev.skein.operators.stream.LiteralSources;
import dev.skein.operators.stream.PageSource;
import dev.skein.operators.stream.Project;
import dev.skein.operators.stream.Unnest;
import dev.skein.operators.window.WindowSink;
import dev.skein.storage.Storage;
import dev.skein.worker.QueryResources.Meter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/// Cuts a tree of operators into pipelines at those that block. A join's build side is listed before everything on its
/// probe side, so that its filters are ready for those scans.
final class FlowBuilder {
    private final TaskGraph graph;
    private final Storage storage;
    private final QueryResources resources;
    private final Consumer<Work> pipelines;
    private final StageBuilder stages;
    private final Map<Integer, HashJoin> joins = new HashMap<>();

    /// The recursions whose steps this builder is in, by their tables.
    private final Map<Integer, Fixpoint> fixpoints = new HashMap<>();

    FlowBuilder(
            TaskGraph graph, Storage storage, QueryResources resources, Consumer<Work> pipelines, StageBuilder stages) {
        this.graph = graph;
        this.storage = storage;
        this.resources = resources;
        this.pipelines = pipelines;
        this.stages = stages;
    }

    Flow flow(PlanNode node) {
        Meter meter = resources.meter(node);
        OperatorContext context = resources.context(meter);
        return switch (node) {
            case PlanNode.Scan scan ->
                Flow.from(() -> scan(scan, context), meter).releasing(meter);
            case PlanNode.Values values -> Flow.from(() -> LiteralSources.of(values, context), meter);
            case PlanNode.Range range -> Flow.from(() -> LiteralSources.of(range, context), meter);
            case PlanNode.Recursion recursion -> recursion(recursion, context, meter);
            case PlanNode.WorkingTable working ->
                Flow.from(Objects.requireNonNull(fixpoints.get(working.table()))::workingTable, meter);
            case PlanNode.Receive receive -> stages.receive(receive.stage(), meter, _ -> false);
            case PlanNode.Filter filter -> {
                Predicate predicate = Predicate.compile(List.of(filter.condition()), context.options());
                yield flow(filter.input()).then(() -> () -> new Filter(predicate.newSelector()), meter);
            }
            case PlanNode.Project project -> project(flow(project.input()), List.of(project.expressions()), meter);
            case PlanNode.Unnest unnest -> {
                List<Type> types = unnest.types();
                yield flow(unnest.input())
                        .then(() -> () -> new Unnest(unnest.columns(), types, context.batchRows()), meter);
            }
            case PlanNode.HashJoin join -> join(join, context, meter);
            case PlanNode.Aggregate aggregate -> {
                AggregatePlan plan = new AggregatePlan(aggregate);
                yield aggregate(aggregateInput(aggregate, plan, meter), plan, 0, meter);
            }
            case PlanNode.FinalAggregate merge -> finalAggregate(merge, context, meter);
            case PlanNode.PartialAggregate _ -> throw new IllegalArgumentException("Only a stage can end in " + node);
            case PlanNode.Sort sort -> {
                SortSink sink = new SortSink(sort, context);
                pipelines.accept(flow(sort.input()).into(sink, meter));
                yield Flow.from(sink::source, meter).releasing(meter);
            }
            case PlanNode.Window window -> {
                WindowSink sink = new WindowSink(window, context);
                pipelines.accept(flow(window.input()).into(sink, meter));
                yield Flow.from(sink::source, meter).releasing(meter);
            }
            case PlanNode.Limit limit -> {
                Spool spool = context.newSpool(limit.types());
                pipelines.accept(flow(limit.input()).into(new LimitSink(spool, limit.end()), meter));
                yield Flow.from(() -> new PageSource(spool.pages(), limit.offset(), limit.limit()), meter)
                        .releasing(meter);
            }
            case PlanNode.UnionAll union ->
                Flow.concatenation(union.inputs().stream().map(this::flow).toList())
                        .then(() -> () -> rows -> rows, meter);
        };
    }

    /// Operators serve one run, so each round gets new ones.
    private Flow recursion(PlanNode.Recursion node, OperatorContext context, Meter meter) {
        Fixpoint fixpoint = new Fixpoint(node, context);
        pipelines.accept(flow(node.anchor()).into(fixpoint.newSink(), meter));
        Runnable release = stages.hold(node.step());
        pipelines.accept(new Work.Loop(() -> {
            List<Work> round = new ArrayList<>();
            if (fixpoint.advance()) {
                FlowBuilder step = new FlowBuilder(graph, storage, resources, round::add, stages);
                step.fixpoints.putAll(fixpoints);
                step.fixpoints.put(node.table(), fixpoint);
                Flow rows = step.flow(node.step());
                round.add(rows.into(fixpoint.newSink(), meter));
            } else {
                release.run();
            }
            return round;
        }));
        return Flow.from(fixpoint::result, meter).releasing(meter);
    }

    private Source scan(PlanNode.Scan scan, OperatorContext context) {
        List<TableScan.JoinFilter> filters = new ArrayList<>();
        for (FilterEdge edge : graph.filterEdges()) {
            HashJoin join = edge.scan() == scan.id() ? joins.get(edge.join()) : null;
            KeyFilter filter = join == null ? null : join.filter(edge.key());
            if (filter != null) {
                filters.add(new TableScan.JoinFilter(edge.column(), filter));
            }
        }
        return new TableScan(scan, storage.open(scan.table()), filters, context);
    }

    private Flow join(PlanNode.HashJoin node, OperatorContext context, Meter meter) {
        Set<Integer> filteredKeys = graph.filterEdges().stream()
                .filter(edge -> edge.join() == node.id())
                .map(FilterEdge::key)
                .collect(Collectors.toSet());
        HashJoin join = new HashJoin(node, filteredKeys, context);
        joins.put(node.id(), join);
        Flow build = node.build() instanceof PlanNode.Receive receive
                ? stages.receive(receive.stage(), resources.meter(receive), join::adopt)
                : flow(node.build());
        pipelines.accept(build.into(join.buildSink(), meter));
        Flow probed = flow(node.probe()).then(join::probes, meter).releasing(meter);
        return join.hasTail() ? Flow.concatenation(List.of(probed, Flow.from(join::tail, meter))) : probed;
    }

    /// What the first round of an aggregate reads.
    Flow aggregateInput(PlanNode.Aggregate node, AggregatePlan plan, Meter meter) {
        Flow input = flow(node.input());
        return plan.passes().isEmpty() ? input : project(input, plan.passes(), meter.withoutRows());
    }

    private Flow finalAggregate(PlanNode.FinalAggregate node, OperatorContext context, Meter meter) {
        AggregatePlan plan = new AggregatePlan(graph.partialOf(node).aggregate());
        Channel channel = stages.output(node.stage());
        Grouping merger = plan.rounds().getFirst().merger();
        Flow merged = Flow.after(
                channel.complete(), () -> new MergeSource(merger, channel.received(), context), meter.withoutRows());
        return aggregate(merged, plan, 1, meter);
    }

    private Flow aggregate(Flow input, AggregatePlan plan, int firstRound, Meter meter) {
        Flow flow = input;
        for (Grouping round : plan.rounds().subList(firstRound, plan.rounds().size())) {
            AggregateSink sink = AggregateSink.local(round, resources.context(meter));
            pipelines.accept(flow.into(sink, meter));
            flow = Flow.from(sink::source, meter.withoutRows());
        }
        return flow.then(() -> () -> new Finish(plan), meter).releasing(meter);
    }

    private Flow project(Flow input, List<List<Expr>> projections, Meter meter) {
        List<Program> programs = projections.stream()
                .map(expressions -> Program.compile(expressions, resources.options()))
                .toList();
        return input.then(() -> () -> new Project(programs), meter);
    }
}
