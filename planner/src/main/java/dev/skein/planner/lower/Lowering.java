package dev.skein.planner.lower;

import dev.skein.core.plan.ExchangeContract;
import dev.skein.core.plan.ExchangeContract.Distribution;
import dev.skein.core.plan.Expr;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.TaskGraph;
import dev.skein.core.plan.TaskGraph.Stage;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.planner.algebra.AggregateCalls;
import dev.skein.planner.algebra.ConstantRows;
import dev.skein.planner.algebra.Exprs;
import dev.skein.planner.algebra.ListExpansion;
import dev.skein.planner.algebra.RangeScan;
import dev.skein.planner.algebra.Recursion;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.algebra.SharedScan;
import dev.skein.planner.algebra.SourceScan;
import dev.skein.planner.algebra.WindowRel;
import dev.skein.planner.algebra.WorkingScan;
import dev.skein.planner.distribute.Cluster;
import dev.skein.planner.distribute.Distributor;
import dev.skein.planner.optimize.estimate.Estimator;
import dev.skein.planner.optimize.plan.Columns;
import dev.skein.planner.optimize.plan.Determinism;
import dev.skein.planner.optimize.plan.HashJoin;
import dev.skein.planner.optimize.plan.Rels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;

/// Turns an optimized plan into a task graph: a stage for each shared subplan, and one for the result.
public final class Lowering {
    private final List<Stage> stages = new ArrayList<>();
    private final Map<Integer, Stage> stageBySharedId = new HashMap<>();
    private final Determinism determinism = new Determinism();
    /// By node id, the operator whose rows it emits.
    private final Map<Integer, RelNode> origins = new HashMap<>();

    private int nextId;

    private Lowering() {}

    /// `plan` is a result of `Optimizer.optimize`.
    public static TaskGraph lower(RelNode plan, List<String> columnNames) {
        return lower(plan, columnNames, new Lowering());
    }

    /// As [#lower], for several workers.
    public static TaskGraph lower(RelNode plan, List<String> columnNames, Cluster cluster) {
        Lowering lowering = new Lowering();
        TaskGraph graph = lower(plan, columnNames, lowering);
        Estimator estimator = new Estimator();
        return Distributor.distribute(graph, node -> lowering.estimatedRows(node, estimator), cluster);
    }

    private double estimatedRows(PlanNode node, Estimator estimator) {
        RelNode origin = origins.get(node.id());
        return origin == null
                ? estimatedRows(node.inputs().getFirst(), estimator)
                : estimator.of(origin).rows();
    }

    private static TaskGraph lower(RelNode plan, List<String> columnNames, Lowering lowering) {
        List<Type> types = lowering.stage(plan, Distribution.GATHER).output().types();
        List<Field> columns = new ArrayList<>();
        for (int column = 0; column < types.size(); column++) {
            columns.add(new Field(columnNames.get(column), types.get(column)));
        }
        List<TaskGraph.FilterEdge> edges = new ArrayList<>();
        lowering.stages.forEach(stage -> edges.addAll(FilterEdges.of(stage.root())));
        TaskGraph graph = new TaskGraph(List.copyOf(columns), List.copyOf(lowering.stages), List.copyOf(edges));
        Contracts.check(graph);
        return graph;
    }

    private Stage stage(RelNode rel, Distribution distribution) {
        PlanNode root = node(rel);
        ExchangeContract contract = new ExchangeContract(
                RelTypes.toTypes(rel.getRowType()),
                distribution,
                List.of(),
                Contracts.ordering(root),
                determinism.holdsFor(rel));
        Stage stage = new Stage(stages.size(), root, contract, TaskGraph.Placement.ONE_WORKER);
        stages.add(stage);
        return stage;
    }

    private int newId() {
        return nextId++;
    }

    private PlanNode node(RelNode rel) {
        PlanNode node = convert(rel);
        origins.put(node.id(), rel);
        if (node instanceof PlanNode.Project project) {
            origins.putIfAbsent(project.input().id(), rel);
        }
        return node;
    }

    private PlanNode convert(RelNode rel) {
        if (isScan(rel)) {
            return scan(rel, Columns.of(rel));
        }
        return switch (rel) {
            case ConstantRows constants ->
                new PlanNode.Values(newId(), RelTypes.toTypes(constants.getRowType()), constants.rows());
            case RangeScan range -> new PlanNode.Range(newId(), range.start(), range.step(), range.count());
            case SharedScan shared -> receive(shared);
            case WorkingScan scan ->
                new PlanNode.WorkingTable(newId(), scan.table(), RelTypes.toTypes(scan.getRowType()));
            case Recursion recursion ->
                new PlanNode.Recursion(
                        newId(),
                        recursion.table(),
                        node(recursion.getLeft()),
                        node(recursion.getRight()),
                        recursion.distinct(),
                        PlanNode.NO_LIMIT);
            case Filter filter ->
                new PlanNode.Filter(newId(), node(filter.getInput()), Exprs.from(filter.getCondition()));
            case Project project -> project(project);
            case HashJoin join ->
                new JoinLowering(join, this::newId).lower(node(join.getLeft()), node(join.getRight()));
            case Aggregate aggregate ->
                new PlanNode.Aggregate(
                        newId(),
                        node(aggregate.getInput()),
                        aggregate.getGroupSet().asList(),
                        aggregate.getAggCallList().stream().map(Lowering::call).toList());
            case ListExpansion unnest -> new PlanNode.Unnest(newId(), node(unnest.getInput()), unnest.columns());
            case Sort sort -> sort(sort);
            case WindowRel window -> new PlanNode.Window(newId(), node(window.getInput()), window.spec());
            case Union union ->
                new PlanNode.UnionAll(
                        newId(), union.getInputs().stream().map(this::node).toList());
            default -> throw new IllegalArgumentException("Cannot lower " + rel);
        };
    }

    private static boolean isScan(RelNode rel) {
        return (rel instanceof Filter filter ? filter.getInput() : rel) instanceof SourceScan;
    }

    private PlanNode scan(RelNode rel, List<Expr> expressions) {
        SourceScan table = (SourceScan) (rel instanceof Filter filter ? filter.getInput() : rel);
        List<Expr> filters = rel instanceof Filter filter ? Rels.conjuncts(filter) : List.of();
        List<Integer> columns = expressions.stream()
                .flatMapToInt(Expr::columns)
                .distinct()
                .boxed()
                .toList();
        PlanNode scan = new PlanNode.Scan(newId(), table.source().spec(), columns, filters);
        return Columns.arePlain(expressions) && columns.size() == expressions.size()
                ? scan
                : new PlanNode.Project(newId(), scan, List.copyOf(Columns.renumber(expressions, columns::indexOf)));
    }

    private PlanNode project(Project project) {
        return isScan(project.getInput())
                ? scan(project.getInput(), Rels.expressions(project))
                : new PlanNode.Project(newId(), node(project.getInput()), Rels.expressions(project));
    }

    private PlanNode receive(SharedScan shared) {
        Stage stage = stageBySharedId.get(shared.sharedId());
        if (stage == null) {
            stage = stage(shared.definition(), Distribution.SHARED);
            stageBySharedId.put(shared.sharedId(), stage);
        }
        return new PlanNode.Receive(newId(), stage.id(), RelTypes.toTypes(shared.getRowType()));
    }

    private static PlanNode.AggregateCall call(AggregateCall call) {
        return new PlanNode.AggregateCall(
                AggregateCalls.name(call),
                List.copyOf(call.getArgList()),
                call.isDistinct(),
                call.hasFilter() ? call.filterArg : PlanNode.AggregateCall.NO_FILTER,
                RelTypes.toType(call.getType()));
    }

    private PlanNode sort(Sort sort) {
        PlanNode node = node(sort.getInput());
        List<PlanNode.SortKey> keys = Rels.keys(sort);
        if (!keys.isEmpty()) {
            node = new PlanNode.Sort(newId(), node, List.copyOf(keys), PlanNode.NO_LIMIT);
        }
        long offset = Rels.offset(sort);
        long limit = Rels.limit(sort);
        node = keepingFirst(node, limit > PlanNode.NO_LIMIT - offset ? PlanNode.NO_LIMIT : offset + limit);
        boolean done = offset == 0 && (limit == PlanNode.NO_LIMIT || !keys.isEmpty());
        return done ? node : new PlanNode.Limit(newId(), node, offset, limit);
    }

    /// Turns a sort, of whose rows only the first are read, into a top-N, and ends a recursion early.
    private static PlanNode keepingFirst(PlanNode node, long rows) {
        return switch (node) {
            case PlanNode.Sort sort ->
                new PlanNode.Sort(sort.id(), sort.input(), sort.keys(), Math.min(rows, sort.limit()));
            case PlanNode.Project project ->
                new PlanNode.Project(project.id(), keepingFirst(project.input(), rows), project.expressions());
            case PlanNode.Recursion loop ->
                new PlanNode.Recursion(loop.id(), loop.table(), loop.anchor(), loop.step(), loop.distinct(), rows);
            default -> node;
        };
    }
}
