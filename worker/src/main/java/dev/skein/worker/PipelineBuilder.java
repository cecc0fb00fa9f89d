package dev.skein.worker;

import static java.util.Objects.requireNonNull;

import dev.skein.core.plan.Expr;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.plan.TaskGraph.FilterEdge;
import dev.skein.exchange.spool.Spool;
import dev.skein.operators.Operator;
import dev.skein.operators.OperatorContext;
import dev.skein.operators.Sink;
import dev.skein.operators.Source;
import dev.skein.operators.aggregate.AggregatePlan;
import dev.skein.operators.aggregate.AggregateSink;
import dev.skein.operators.aggregate.Grouping;
import dev.skein.operators.join.HashJoin;
import dev.skein.operators.join.KeyFilter;
import dev.skein.operators.kernel.Predicate;
import dev.skein.operators.kernel.Program;
import dev.skein.operators.scan.TableScan;
import dev.skein.operators.sort.SortSink;
import dev.skein.operators.stream.Filter;
import dev.skein.operators.stream.LimitSink;
import dev.skein.operators.stream.LiteralSources;
import dev.skein.operators.stream.PageSource;
import dev.skein.operators.stream.Project;
import dev.skein.operators.stream.SpoolSink;
import dev.skein.storage.Storage;
import dev.skein.worker.Pipeline.Branch;
import dev.skein.worker.Pipeline.Stage;
import dev.skein.worker.QueryResources.Meter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/// Cuts a task graph into pipelines, in an order in which they can run: a join's build side comes before everything
/// on its probe side, so that its filters are ready for those scans.
final class PipelineBuilder {
    /// Branches on their way to a sink, and the operators whose memory they read.
    private record Flow(List<Branch> branches, List<Meter> holders) {}

    private final TaskGraph graph;
    private final Storage storage;
    private final QueryResources resources;
    private final List<Pipeline> pipelines = new ArrayList<>();
    private final Map<Integer, HashJoin> joins = new HashMap<>();
    private final Map<Integer, Spool> stageOutputs = new HashMap<>();

    private PipelineBuilder(TaskGraph graph, Storage storage, QueryResources resources) {
        this.graph = graph;
        this.storage = storage;
        this.resources = resources;
    }

    static List<Pipeline> build(TaskGraph graph, Storage storage, QueryResources resources, Sink result) {
        PipelineBuilder builder = new PipelineBuilder(graph, storage, resources);
        Meter meter = resources.resultMeter();
        for (TaskGraph.Stage stage : graph.stages().subList(0, graph.stages().size() - 1)) {
            Spool spool = resources.context(meter).newSpool(stage.output().types());
            builder.end(builder.flow(stage.root()), new SpoolSink(spool), meter);
            builder.stageOutputs.put(stage.id(), spool);
        }
        builder.end(builder.flow(graph.stages().getLast().root()), result, meter);
        return builder.pipelines;
    }

    private Flow flow(PlanNode node) {
        Meter meter = resources.meter(node);
        OperatorContext context = resources.context(meter);
        return switch (node) {
            case PlanNode.Scan scan -> start(() -> scan(scan, context), meter);
            case PlanNode.Values values -> start(() -> LiteralSources.of(values, context.batchRows()), meter);
            case PlanNode.Range range -> start(() -> LiteralSources.of(range, context.batchRows()), meter);
            case PlanNode.Receive receive -> {
                Spool spool = requireNonNull(stageOutputs.get(receive.stage()));
                yield start(() -> new PageSource(spool.pages(), 0, PlanNode.NO_LIMIT), meter);
            }
            case PlanNode.Filter filter -> {
                Predicate predicate = Predicate.compile(List.of(filter.condition()), context.options());
                yield then(flow(filter.input()), () -> () -> new Filter(predicate.newSelector()), meter);
            }
            case PlanNode.Project project -> project(flow(project.input()), List.of(project.expressions()), meter);
            case PlanNode.HashJoin join -> join(join, context, meter);
            case PlanNode.Aggregate aggregate -> aggregate(aggregate, context, meter);
            case PlanNode.Sort sort -> {
                SortSink sink = new SortSink(sort, context);
                end(flow(sort.input()), sink, meter);
                yield start(sink::source, meter);
            }
            case PlanNode.Limit limit -> {
                Spool spool = context.newSpool(limit.types());
                long needed = limit.offset() + Math.min(limit.limit(), Long.MAX_VALUE - limit.offset());
                end(flow(limit.input()), new LimitSink(spool, needed), meter);
                yield start(() -> new PageSource(spool.pages(), limit.offset(), limit.limit()), meter);
            }
            case PlanNode.UnionAll union ->
                then(concatenate(union.inputs().stream().map(this::flow).toList()), () -> () -> rows -> rows, meter);
        };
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
        end(flow(node.build()), join.buildSink(), meter);
        Flow probed = then(flow(node.probe()), join::probes, meter);
        Flow tail = join.hasTail() ? start(join::tail, meter) : new Flow(List.of(), List.of(meter));
        return concatenate(List.of(probed, tail));
    }

    private Flow aggregate(PlanNode.Aggregate node, OperatorContext context, Meter meter) {
        AggregatePlan plan = new AggregatePlan(node);
        // Only the last operator's rows are the node's, and the node's memory must outlive its first round.
        Meter inner = meter.withoutRows();
        Flow flow = flow(node.input());
        if (!plan.passes().isEmpty()) {
            flow = project(flow, plan.passes(), inner);
        }
        for (Grouping round : plan.rounds()) {
            AggregateSink sink = new AggregateSink(round, context);
            end(flow, sink, inner);
            flow = new Flow(start(sink::source, inner).branches, List.of());
        }
        return new Flow(then(flow, () -> plan::newFinish, meter).branches, List.of(meter));
    }

    private Flow project(Flow input, List<List<Expr>> projections, Meter meter) {
        List<Program> programs = projections.stream()
                .map(expressions -> Program.compile(expressions, resources.options()))
                .toList();
        return then(input, () -> () -> new Project(programs), meter);
    }

    private static Flow start(Supplier<Source> source, Meter meter) {
        return new Flow(List.of(new Branch(source, meter, List.of())), List.of(meter));
    }

    private static Flow then(Flow input, Supplier<Supplier<Operator>> prepare, Meter meter) {
        Stage stage = new Stage(prepare, meter);
        return new Flow(input.branches.stream().map(branch -> branch.then(stage)).toList(), input.holders);
    }

    private static Flow concatenate(List<Flow> flows) {
        return new Flow(
                flows.stream().flatMap(flow -> flow.branches.stream()).toList(),
                flows.stream().flatMap(flow -> flow.holders.stream()).toList());
    }

    private void end(Flow flow, Sink sink, Meter meter) {
        pipelines.add(new Pipeline(flow.branches, sink, meter, flow.holders));
    }
}
